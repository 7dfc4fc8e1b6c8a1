/** Where a record on the board is stored. It is changed in place as the record is saved. */
export interface Filing {
  id: string;
  /** The states that this tab has read or written, newest last. Any other in storage is another tab's work. */
  revisions: string[];
}

/** `crypto.randomUUID` is missing over plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");
}

export function newFiling(): Filing {
  return { id: newId(), revisions: [] };
}

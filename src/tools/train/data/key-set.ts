/** A set of position keys, cut to 52 bits. The language's own Set ends at 16 million members. */
export class KeySet {
  private slots = new Float64Array(1024);
  private size = 0;

  /** Returns whether the key is new. */
  add(key: bigint): boolean {
    if (2 * this.size >= this.slots.length) {
      const old = this.slots;
      this.slots = new Float64Array(2 * old.length);
      for (const member of old) if (member !== 0) this.slots[this.slotFor(member)] = member;
    }
    const member = Number(BigInt.asUintN(52, key)) + 1;
    const slot = this.slotFor(member);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = member;
    this.size++;
    return true;
  }

  private slotFor(member: number): number {
    const mask = this.slots.length - 1;
    let slot = member & mask;
    while (this.slots[slot] !== 0 && this.slots[slot] !== member) slot = (slot + 1) & mask;
    return slot;
  }
}

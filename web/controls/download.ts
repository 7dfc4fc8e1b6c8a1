/** Saves a file named `tsubame-2026-03-09` and `ending`. */
export function download(content: BlobPart, ending: string): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  // Swedish dates are written year first.
  const download = `tsubame-${new Date().toLocaleDateString("sv")}${ending}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

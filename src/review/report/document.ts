// A page with no scripts and nothing to fetch.
import { escapeMarkup } from "../../base/markup.ts";
import { PAGE_STYLE } from "./page-style.ts";

const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`;

/** `title` is text, and `body` markup. */
export function formatDocument(language: string, title: string, body: string[]): string {
  return `<!doctype html>
<html lang="${language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
${POLICY}
<title>${escapeMarkup(title)}</title><style>${PAGE_STYLE}</style></head><body>
${body.join("\n")}
</body></html>
`;
}

/** Lets a line of moves wrap only between them. */
export function unbrokenMoves(line: string): string {
  return line.replace(/\S+/g, '<span class="move">$&</span>');
}

/** Whether `formatDocument` wrote this, in any release. */
export function isReviewPage(text: string): boolean {
  return text.includes(`${POLICY}\n<title>`);
}

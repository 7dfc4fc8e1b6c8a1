// JSON as people write it: with comments and trailing commas, and with mistakes named by line.
import { InputError, messageOf } from "../../base/errors.ts";
import { lineAt } from "../../base/text.ts";

const TOKENS = /"(?:[^"\\\r\n]|\\.)*"?|\/\/.*|#.*|\/\*[^]*?(?:\*\/|$)|[{}[\]:,]|[^\s\p{Cc}"{}[\]:,#/]+|\//gu;
const SCALAR = /^(?:".*"|true|false|null|-?\d[\d.eE+-]*)$/;

export function parseConfigText(text: string): unknown {
  const refuse = (index: number, problem: string): never => {
    throw new InputError(`line ${lineAt(text, index)}: ${problem}`);
  };
  const tokens = [...text.matchAll(TOKENS)].filter(([token]) => !/^(#|\/[/*])/.test(token));
  /** The names so far of each object or list that is open. */
  const open: Set<string>[] = [];
  // Blanks in place of what JSON forbids keep the positions in its messages true.
  let plain = "";
  for (const [order, { 0: token, index }] of tokens.entries()) {
    const next = tokens[order + 1]?.[0];
    if (token === "{" || token === "[") open.push(new Set());
    else if (token === "}" || token === "]") open.pop();
    else if (token === "," && (next === "}" || next === "]")) continue;
    else if (token !== "," && token !== ":" && !SCALAR.test(token))
      refuse(index, `${token.slice(0, 40)} is not JSON: names and texts need double quotes around them`);
    else if (next === ":") {
      if (open.at(-1)?.has(token)) refuse(index, `${token} is given twice`);
      open.at(-1)?.add(token);
    }
    plain = plain.padEnd(index) + token;
  }
  if (tokens.length === 0) throw new InputError("it is empty");
  try {
    return JSON.parse(plain);
  } catch (error) {
    const [, problem, position] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(messageOf(error)) ?? [];
    if (problem === undefined) throw new InputError(`it is not JSON: ${messageOf(error).replace(/\s+/g, " ")}`);
    return refuse(
      Number(position),
      problem + (text[Number(position) - 1] === "\\" ? ": write a backslash as \\\\" : ""),
    );
  }
}

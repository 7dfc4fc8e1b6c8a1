// Licence notices for a bundle, from the packages that it really includes.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Packages that are published without their licence, and the one from the same repository that has it. */
const LICENCE_HOLDERS = new Map([["@assemblyscript/loader", "assemblyscript"]]);

/** @param {string} name */
function manifestOf(name) {
  return JSON.parse(readFileSync(join("node_modules", name, "package.json"), "utf8"));
}

/** @param {string[]} inputs The files that esbuild read. @returns {string[]} */
export function packagesIn(inputs) {
  const names = inputs.map((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1]);
  return [...new Set(names.filter((name) => name !== undefined))].sort();
}

/** A comment that minifiers keep. @param {string[]} packages */
export function bannerFor(packages) {
  const included = packages.map((name) => `${name} (${manifestOf(name).license})`).join(", ");
  return `/*! Tsubame (MIT). Includes ${included}. The licences are in LICENSES.txt of the tsubame-shogi package. */`;
}

/** The full texts: Tsubame's, then each package's. @param {string[]} packages */
export function noticesFor(packages) {
  const sections = packages.map((name) => {
    const folder = join("node_modules", LICENCE_HOLDERS.get(name) ?? name);
    const files = existsSync(folder) ? readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file)) : [];
    if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
    return [`${name} (${manifestOf(name).license})`, ...files.map((file) => readFileSync(join(folder, file), "utf8"))];
  });
  return [["Tsubame (MIT)", readFileSync("LICENSE", "utf8")], ...sections]
    .map((section) => section.join("\n\n"))
    .join(`\n${"=".repeat(80)}\n`);
}

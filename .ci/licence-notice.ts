import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
/** A package that was itself bundled marks where each file of another begins. */
const INLINED_FOLDER = /(?<=^\s*\/\/(?:#region)? \S*)node_modules\/(?:@[^/]+\/)?[^/.][^/\s]*(?=\/\S+$)/gm;
const INTRODUCTION = "The bundles in this folder hold code from these packages, under these terms.\n";

/** The licence of every package that went into these builds, by itself or inside another. */
export function licenceNotice(builds: readonly Metafile[]): string {
  const files = builds.flatMap(({ outputs }) => Object.values(outputs).flatMap(({ inputs }) => Object.keys(inputs)));
  const folders = [...new Set(files)].flatMap((path) => {
    const folder = PACKAGE_FOLDER.exec(path)?.[0];
    return folder ? [folder, ...(readFileSync(path, "utf8").match(INLINED_FOLDER) ?? [])] : [];
  });
  return [INTRODUCTION, ...[...new Set(folders)].sort().map(termsOf)].join(`\n${"-".repeat(80)}\n`);
}

function termsOf(folder: string): string {
  if (!existsSync(folder)) throw new Error(`${folder} is inlined in a library. Install it, for its licence's text.`);
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}

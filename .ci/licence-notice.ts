import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Metafile } from "esbuild";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const INTRODUCTION = "The bundles in this folder hold code from these packages, under these terms.\n";

/** The licence of every package that went into these builds. */
export function licenceNotice(builds: readonly Metafile[]): string {
  const folders = builds.flatMap(({ inputs }) =>
    Object.keys(inputs).flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []),
  );
  return [INTRODUCTION, ...[...new Set(folders)].sort().map(termsOf)].join(`\n${"-".repeat(80)}\n`);
}

function termsOf(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((file) => /^(licen[cs]e|copying|notice)/i.test(file))
    .sort()
    .map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
  if (!license && texts.length === 0) throw new Error(`${name} states no licence, so it cannot be bundled.`);
  return `${[`${name} ${version} (${license})`, ...texts].join("\n\n")}\n`;
}

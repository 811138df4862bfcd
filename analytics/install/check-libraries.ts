import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { unlessItFails } from "../../hook/unless-it-fails.ts";
import manifest from "../../plugin/package.json" with { type: "json" };

export const LIBRARIES = Object.keys(manifest.dependencies);

/** Every run checks the libraries, and few need a process, whose module takes milliseconds to load. */
export const childProcess = (): typeof import("node:child_process") =>
  createRequire(import.meta.url)("node:child_process");

/** Holds the sizes that DuckDB's files had when the libraries last loaded. */
const RECEIPT = "node_modules/.jev-loaded";

export function isKnownWhole(folder: string): boolean {
  return unlessItFails(() => readFileSync(join(folder, RECEIPT), "utf8") === sizesIn(folder)) ?? false;
}

/** The trial has a process of its own, because a binary that is cut short kills whatever loads it. */
export function loadsWhole(folder: string): boolean {
  const script = `${JSON.stringify(LIBRARIES)}.forEach((name) => require(name))`;
  const { status, error } = childProcess().spawnSync(process.execPath, ["-e", script], {
    cwd: folder,
    stdio: "ignore",
  });
  if (error) throw error;
  if (status !== 0) return false;
  // Where nothing can be written, each run makes the trial.
  unlessItFails(() => writeFileSync(join(folder, RECEIPT), sizesIn(folder)));
  return true;
}

function sizesIn(folder: string): string {
  const scope = join(folder, "node_modules/@duckdb");
  const paths = readdirSync(scope, { recursive: true, encoding: "utf8" }).sort();
  return paths.map((path) => `${path} ${statSync(join(scope, path)).size}\n`).join("");
}

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadBuiltin } from "../../hook/load-builtin.ts";
import { unlessItFails } from "../../hook/unless-it-fails.ts";
import manifest from "../../plugin/package.json" with { type: "json" };

export const LIBRARIES = Object.keys(manifest.dependencies);

/** Holds the sizes that DuckDB's files had when the libraries last loaded. */
const RECEIPT = "node_modules/.jev-loaded";

export function isKnownWhole(folder: string): boolean {
  return unlessItFails(() => readFileSync(join(folder, RECEIPT), "utf8") === sizesIn(folder)) ?? false;
}

/** The trial has a process of its own, because a binary that is cut short kills whatever loads it. */
export function loadsWhole(folder: string): boolean {
  const script = `${JSON.stringify(LIBRARIES)}.forEach((name) => require(name))`;
  // Every run checks the libraries, and few need a process, whose module takes milliseconds to load.
  const { spawnSync } = loadBuiltin("node:child_process");
  const { status, error } = spawnSync(process.execPath, ["-e", script], { cwd: folder, stdio: "ignore" });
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

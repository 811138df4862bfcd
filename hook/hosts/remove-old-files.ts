import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

const KEEP_MS = 7 * 24 * 60 * 60_000;

/** Removes what has not been written for a week. */
export function removeOldFiles(directory: string): void {
  for (const name of readdirSync(directory)) removeIfOld(join(directory, name));
}

export function removeIfOld(path: string): void {
  const file = statSync(path, { throwIfNoEntry: false });
  if (file && Date.now() - file.mtimeMs > KEEP_MS) rmSync(path, { force: true, recursive: true });
}

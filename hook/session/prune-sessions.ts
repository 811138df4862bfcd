import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { sessionsDirectory } from "./session-path.ts";

const KEEP_MS = 7 * 24 * 60 * 60_000;

/** Removes the files of sessions that have been quiet for a week. They hold prompts. */
export function pruneSessions(dataDirectory: string, now: number): void {
  const directory = sessionsDirectory(dataDirectory);
  for (const name of readdirSync(directory)) {
    const path = join(directory, name);
    const file = statSync(path, { throwIfNoEntry: false });
    if (file && now - file.mtimeMs > KEEP_MS) rmSync(path, { force: true, recursive: true });
  }
}

import { readFileSync, statSync } from "node:fs";

const MOST_BYTES = 1024 * 1024;

/** Reads a policy file or a project's file. Throws for anything else at that path, such as a pipe that never ends. */
export function readSettingsText(path: string): { text: string; savedAt: number } {
  const file = statSync(path);
  if (!file.isFile() || file.size > MOST_BYTES) throw new Error("it must be a file of at most 1 MB");
  return { text: readFileSync(path, "utf8"), savedAt: file.mtimeMs };
}

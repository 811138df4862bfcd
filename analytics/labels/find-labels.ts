import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Input } from "../load/input.ts";
import { STDIN } from "../load/log-file.ts";
import { LABELS_FILE } from "./label.ts";

export interface LabelsFile {
  path: string;
  /** The user named it as labels, so it must hold some. */
  named: boolean;
}

export function labelsBeside(log: string): string {
  return join(dirname(log), LABELS_FILE);
}

/** The named files. With none named, those beside the logs, and those that a pattern caught among the logs. */
export function findLabels({ files }: Input, named: readonly string[] = []): LabelsFile[] {
  if (named.length > 0) return named.map((path) => ({ path, named: true }));
  const paths = files
    .filter(({ path }) => path !== STDIN)
    .map(({ path, format }) => (format === "labels" ? join(path) : labelsBeside(path)));
  return [...new Set(paths)].filter((path) => existsSync(path)).map((path) => ({ path, named: false }));
}

import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { dataDirectories, namesIn } from "../../hook/log/find-data.ts";
import type { Input } from "../load/input.ts";
import { STDIN } from "../load/log-file.ts";
import { FILE_SPAN } from "../table/columns.ts";
import { LABELS_FILE } from "./label.ts";

/** Labels that were moved into a folder which had some already. */
const MOVED_LABELS = /^labels\.\d{8}T.+\.jsonl$/;

export interface LabelsFile {
  path: string;
  /** The user named it as labels, so it must hold some. */
  named: boolean;
}

/** Gives the function from a record's position to the labels file beside its log. */
export function labelsBeside({ files }: Input): (position: number) => string {
  const paths = files.map(({ path }) => join(dirname(path), LABELS_FILE));
  return (position) => paths[Math.floor(position / FILE_SPAN)] as string;
}

/** The named files. With none named, those beside the logs, and those that a pattern caught among the logs. */
export function findLabels({ files }: Input, named: readonly string[] = []): LabelsFile[] {
  if (named.length > 0) return named.map((path) => ({ path, named: true }));
  const logs = files.filter(({ path, format }) => path !== STDIN && format !== "labels");
  const folders = logs.map(({ path }) => dirname(path));
  // The hooks move logs and labels between the data directories one file at a time.
  const own = dataDirectories(process.env);
  const searched = new Set(folders.some((folder) => own.includes(folder)) ? [...own, ...folders] : folders);
  const caught = files
    .filter(({ path, format }) => path !== STDIN && format === "labels")
    .map(({ path }) => join(path));
  return [...new Set([...[...searched].flatMap(labelsIn), ...caught])]
    .sort((left, right) => Number(takesAnswers(left)) - Number(takesAnswers(right)))
    .map((path) => ({ path, named: false }));
}

/** `label` and `review` write to these. A later file wins, so they come last, or a correction would be lost. */
const takesAnswers = (path: string): boolean => basename(path) === LABELS_FILE;

function labelsIn(folder: string): string[] {
  const moved = namesIn(folder).filter((name) => MOVED_LABELS.test(name));
  return [...moved, LABELS_FILE].map((name) => join(folder, name)).filter((path) => existsSync(path));
}

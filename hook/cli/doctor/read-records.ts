import { join } from "node:path";
import { readIfPossible } from "../../files.ts";
import { isObject, objectIn } from "../../json.ts";
import { LOG_FILE } from "../../log/data-directory.ts";
import type { DecisionRecord } from "../../log/record.ts";

/** The records of the live log file, which rotation keeps small. Counting damaged lines is the report's job. */
export function readRecords(directory: string): Partial<DecisionRecord>[] {
  return (readIfPossible(join(directory, LOG_FILE)) ?? "")
    .split("\n")
    .map((line) => objectIn(line))
    .filter(isObject);
}

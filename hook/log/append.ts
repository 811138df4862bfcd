import { fstatSync, renameSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { bytesAt, openPrivate, withFile } from "../files.ts";
import type { Settings } from "../options/settings.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { dataDirectory, LOG_FILE } from "./data-directory.ts";
import { finishRecord, newRecordId, type UnstampedRecord } from "./finish-record.ts";
import type { DecisionRecord } from "./record.ts";

export const ROTATE_AT_BYTES = 5 * 1024 * 1024;
const NEWLINE = 10;

/** Adds finished records to the log. Throws when the disk refuses them. */
export function appendRecords(directory: string, records: readonly DecisionRecord[]): void {
  appendLines(
    directory,
    records.map((record) => JSON.stringify(record)),
  );
}

/** Logs something that belongs to no session's sequence, such as a tool's call. Throws when the disk refuses it. */
export function logOutsideCheck(fields: UnstampedRecord, { privacy }: Settings, env: NodeJS.ProcessEnv): void {
  const stamp = { id: newRecordId(), ts: new Date().toISOString() };
  appendRecords(dataDirectory(env), [finishRecord(fields, stamp, privacy)]);
}

export function appendLines(directory: string, lines: readonly string[]): void {
  if (lines.length === 0) return;
  const size = withFile(openPrivate(join(directory, LOG_FILE), "a+"), (file) => appendWhole(file, lines));
  if (size >= ROTATE_AT_BYTES) rotate(directory);
}

/**
 * One write to a file in append mode, so that the lines of concurrent writers never mix and no lock is needed. Gives
 * the file's new size.
 */
export function appendWhole(file: number, lines: readonly string[]): number {
  const { size } = fstatSync(file);
  const bytes = Buffer.from(`${endsMidLine(file, size) ? "\n" : ""}${lines.join("\n")}\n`);
  const written = writeSync(file, bytes);
  if (written < bytes.length) throw new Error(`the file took ${written} of ${bytes.length} bytes: the disk is full`);
  return size + written;
}

function endsMidLine(file: number, size: number): boolean {
  return size > 0 && bytesAt(file, size - 1, 1).some((last) => last !== NEWLINE);
}

let lastStamped = 0;

/** The source of a pattern for what `fileStamp` gives. */
export const FILE_STAMP = String.raw`\d{8}T\d{9}Z-\d+`;

/** Sorts by time, and is never given twice: a rename to a name in use would replace that file. */
export function fileStamp(): string {
  lastStamped = Math.max(Date.now(), lastStamped + 1);
  return `${new Date(lastStamped).toISOString().replace(/[-:.]/g, "")}-${process.pid}`;
}

/**
 * A writer that still has the file open adds its line to the segment. Two that rotate at once pick different names,
 * so the worst outcome is a short segment.
 */
function rotate(directory: string): void {
  const live = join(directory, LOG_FILE);
  // Another writer may be first, or the file be held open on Windows. The next append tries again.
  unlessItFails(() => {
    if (statSync(live).size >= ROTATE_AT_BYTES) renameSync(live, join(directory, `decisions.${fileStamp()}.jsonl`));
  });
}

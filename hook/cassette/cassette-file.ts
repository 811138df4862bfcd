import { fstatSync, statSync } from "node:fs";
import { lastBytes, openPrivate, withFile } from "../files.ts";
import { appendWhole } from "../log/append.ts";
import { contentOf, startOf } from "./content-of.ts";
import type { CassetteEntry } from "./entry.ts";
import { formatEntry } from "./format-entry.ts";

/** Shared lines that were last written further back than this are written again, so that no append reads a whole file. */
const LOOK_BACK_BYTES = 1024 * 1024;

/** Tells a file from a later one of the same name, and from itself after it was emptied. */
export interface FileMark {
  id: string;
  size: number;
}

/** Makes sure that entries can be added there. Throws when not. */
export function prepareCassette(path: string): void {
  if (contentOf(withOpen(path, startOf)) === "other")
    throw new Error("it holds something other than a cassette in plain text");
}

export function markOf(path: string): FileMark {
  const file = statSync(path, { throwIfNoEntry: false });
  return { id: `${file?.ino}`, size: file?.size ?? 0 };
}

/** Any number of processes may append at once. Two of them may write the same shared line, which does no harm. */
export function appendEntry(path: string, entry: CassetteEntry, apiKey: string | undefined): void {
  const { shared, line } = formatEntry(entry, apiKey);
  withOpen(path, (file) => {
    const recent = lastBytes(file, LOOK_BACK_BYTES);
    appendWhole(file, [...shared.filter((text) => !recent.includes(`${text}\n`)), line]);
  });
}

function withOpen<T>(path: string, use: (file: number) => T): T {
  return withFile(openPrivate(path, "a+"), (file) => {
    if (!fstatSync(file).isFile()) throw new Error("it is not a plain file");
    return use(file);
  });
}

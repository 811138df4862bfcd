import { chmodSync, existsSync, realpathSync, statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Entry } from "../../../hook/cassette/entry.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { replacePrivate } from "../../../hook/files.ts";
import { loadOptions } from "../../../hook/options/load-options.ts";

/** Masked afresh, and whole or not at all. A file that is replaced keeps its permissions, and a link stays a link. */
export function saveCassette(path: string, entries: readonly Entry[]): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const before = statSync(target, { throwIfNoEntry: false });
  const text = formatCassette(entries, loadOptions(process.env).apiKey);
  replacePrivate(target, /\.gz$/i.test(path) ? gzipSync(text) : text, { flush: true });
  if (before) chmodSync(target, before.mode);
}

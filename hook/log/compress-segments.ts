import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { replacePrivate } from "../files.ts";
import { FILE_STAMP } from "./append.ts";

/** One that was moved here also names the folder that it came from. */
const SEGMENT = new RegExp(String.raw`^decisions\.${FILE_STAMP}(?:\.jev.*)?\.jsonl$`);
/** A writer that opened the log just before it was renamed has long finished by then. */
const SETTLED_MS = 10 * 60_000;
/** About a third of a second of work. The next session goes on with the rest. */
const SEGMENTS_AT_ONCE = 4;

/** Gzips rotated segments. A plain one goes only when its copy is safely on the disk. */
export function compressSegments(directory: string, now: number): void {
  const segments = readdirSync(directory).filter((name) => SEGMENT.test(name));
  for (const name of segments.sort().slice(0, SEGMENTS_AT_ONCE)) {
    const path = join(directory, name);
    if (now - statSync(path).mtimeMs < SETTLED_MS) continue;
    const bytes = readFileSync(path);
    replacePrivate(`${path}.gz`, gzipSync(bytes), { flush: true });
    if (statSync(path).size === bytes.length) rmSync(path);
  }
}

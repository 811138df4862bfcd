import { isAscii } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { errorCode } from "../../hook/files.ts";
import { isObject } from "../../hook/json.ts";
import type { TranscriptFile } from "./find-sessions.ts";
import { type Line, textIn } from "./line.ts";

/** The longest real line that we know has 2.1 MB. A longer one than this is passed over without being held. */
const MAX_LINE_BYTES = 32 * 2 ** 20;
const BLOCK_BYTES = 2 ** 18;
const LF = 10;

/** Hears what reading meets besides lines. A reason never quotes the line, which may be private. */
export interface ReadingListener {
  onDamage?(path: string, line: number, reason: string): void;
  /** The file grew, shrank or vanished after it was found. */
  onChange?(path: string): void;
  onBytes?(count: number): void;
}

/** The lines of one file in order, as far as it went when it was found. Nothing that the file does is fatal. */
export function* readLines(file: TranscriptFile, listener: ReadingListener): Generator<Line> {
  const { path, agent } = file;
  let [number, at] = [0, file.start];
  for (const bytes of cutLines(file, listener)) {
    number++;
    const members = bytes ? parse(bytes) : `longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`;
    if (typeof members === "string") listener.onDamage?.(path, number, members);
    else if (members) {
      at = Math.max(0, Date.parse(textIn(members.timestamp) ?? "")) || at;
      yield { members, at, path, number, agent };
    }
  }
}

/** The members, or what is wrong. A blank line has neither. */
function parse(bytes: Buffer): Line["members"] | string | undefined {
  // Trimming also takes off a byte order mark.
  const text = bytes.toString(isAscii(bytes) ? "latin1" : "utf8").trim();
  if (text === "") return undefined;
  try {
    const members: unknown = JSON.parse(text);
    return isObject(members) ? members : "not a JSON object";
  } catch {
    return text.startsWith("{") && !text.endsWith("}") ? "cut off" : "not JSON";
  }
}

/** Each line is good only until the next is asked for. One that is too long comes as `undefined`. */
function* cutLines(file: TranscriptFile, listener: ReadingListener): Generator<Buffer | undefined> {
  let partial: Buffer[] = [];
  let partialBytes = 0;
  const finish = (last: Buffer): Buffer | undefined => {
    if (partialBytes === 0) return last;
    const line = partialBytes + last.length > MAX_LINE_BYTES ? undefined : Buffer.concat([...partial, last]);
    [partial, partialBytes] = [[], 0];
    return line;
  };
  for (const block of readBlocks(file, listener)) {
    let start = 0;
    for (let end = block.indexOf(LF); end >= 0; end = block.indexOf(LF, start)) {
      yield finish(block.subarray(start, end));
      start = end + 1;
    }
    partialBytes += block.length - start;
    if (start < block.length && partialBytes <= MAX_LINE_BYTES) partial.push(Buffer.from(block.subarray(start)));
  }
  if (partialBytes > 0) yield finish(Buffer.alloc(0));
}

function* readBlocks({ path, bytes }: TranscriptFile, listener: ReadingListener): Generator<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(bytes, BLOCK_BYTES));
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    for (let left = bytes; left > 0; ) {
      const count = readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null);
      if (count === 0) break;
      left -= count;
      listener.onBytes?.(count);
      yield buffer.subarray(0, count);
    }
    if (fstatSync(descriptor).size !== bytes) listener.onChange?.(path);
  } catch (error) {
    if (!errorCode(error)) throw error;
    listener.onChange?.(path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

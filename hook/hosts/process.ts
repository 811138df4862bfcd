import { readSync, writeSync } from "node:fs";
import { WATCH_FLAG } from "../claude-code/hook-event.ts";
import { EVENT_BYTES, parseBounded, tooLarge } from "../claude-code/limits.ts";
import { errorCode } from "../files.ts";
import { Host } from "./host.ts";

// `hook.cjs <Event>`: one event on stdin, one reply or nothing on stdout, and always status 0.
// It uses the descriptors directly, since setting up Node's streams takes longer than a skipped call does.

const CHUNK_BYTES = 64 * 1024;
const PATIENCE_SECONDS = 4;

new Host(process.env, process.argv.includes(WATCH_FLAG) ? "watch" : "process")
  .answer(() => parseBounded(readAll()), process.argv[2])
  .then(writeAll)
  .finally(() => process.exit(0));

function readAll(): string {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let size = 0;
  for (;;) {
    const count = whenReady(() => readSync(0, buffer));
    if (count === 0) break;
    size += count;
    // The rest is still read, so that the sender meets no broken pipe.
    if (size <= EVENT_BYTES) chunks.push(Buffer.from(buffer.subarray(0, count)));
  }
  if (size > EVENT_BYTES) throw tooLarge();
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function writeAll(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += whenReady(() => writeSync(1, bytes, written));
}

/** A parent may hand down a pipe that does not block. Windows reports the end of one as an error. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (errorCode(error) === "EOF") return 0;
      if (errorCode(error) !== "EAGAIN" || process.uptime() > PATIENCE_SECONDS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

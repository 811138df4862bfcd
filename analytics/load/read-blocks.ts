import { closeSync, read, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { isGzip, withFile } from "../../hook/files.ts";
import { unlessItFails } from "../../hook/unless-it-fails.ts";
import type { Damage } from "./damage.ts";
import { inflate } from "./inflate.ts";
import { type LogFile, STDIN } from "./log-file.ts";
import { openLog } from "./open-log.ts";

export const BLOCK_BYTES = 2 ** 20;

/** Setting up a stream takes longer than reading a file of this size does. */
const SMALL_BYTES = 2 ** 17;

/**
 * The content of a plain or gzipped file, in blocks that are good only until the next is asked for. `onBytes` hears
 * how much of the file itself was read.
 */
export async function* readBlocks(file: LogFile, onBytes: (count: number) => void): AsyncGenerator<Buffer | Damage> {
  const whole = file.bytes > 0 && file.bytes <= SMALL_BYTES && !file.isPipe ? readSmall(file) : undefined;
  if (whole) {
    onBytes(file.bytes);
    yield whole;
    return;
  }
  const blocks = heard(file.path === STDIN ? process.stdin : fileBlocks(file), onBytes);
  try {
    const { value: first } = await blocks.next();
    if (first && isGzip(first)) yield* inflate(rereadable(file, first, blocks));
    else if (first) {
      yield first;
      yield* blocks;
    }
  } finally {
    await blocks.return();
  }
}

/** Gives nothing for gzip data that is damaged or inflates past a block, which need the stream. */
function readSmall(file: LogFile): Buffer | undefined {
  const bytes = withFile(openLog(file), (descriptor) => readFileSync(descriptor));
  return isGzip(bytes) ? unlessItFails(() => gunzipSync(bytes, { maxOutputLength: BLOCK_BYTES })) : bytes;
}

/** A stream would allocate each block anew, and collecting those costs more than reading them. */
async function* fileBlocks(file: LogFile): AsyncGenerator<Buffer> {
  const descriptor = openLog(file);
  const buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await promisify(read)(descriptor, buffer, 0, buffer.length, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    closeSync(descriptor);
  }
}

async function* heard(blocks: AsyncIterable<Buffer>, onBytes: (count: number) => void): AsyncGenerator<Buffer, void> {
  for await (const block of blocks) {
    onBytes(block.length);
    yield block;
  }
}

/** Gives the blocks from the start on each call. A file is opened again, and what a pipe gave is kept. */
function rereadable(file: LogFile, first: Buffer, rest: AsyncIterator<Buffer>): () => AsyncIterable<Buffer> {
  const kept: Buffer[] = [Buffer.from(first)];
  let readings = 0;
  return async function* () {
    if (readings++ > 0 && !file.isPipe) return yield* fileBlocks(file);
    yield* kept;
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      if (file.isPipe) kept.push(Buffer.from(next.value));
      yield next.value;
    }
  };
}

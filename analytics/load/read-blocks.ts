import { readFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { createGunzip, gunzipSync } from "node:zlib";
import { Damage } from "./damage.ts";
import { type LogFile, STDIN } from "./log-file.ts";

export const BLOCK_BYTES = 2 ** 20;

/** Setting up a stream takes longer than reading a file of this size does. */
const SMALL_BYTES = 2 ** 17;

/** Inflating in small steps bounds the memory that a highly compressed block can take. */
const INFLATE_STEP_BYTES = 2 ** 18;

/**
 * The content of a plain or gzipped file, in blocks that are good only until the next is asked for. `onBytes` hears
 * how much of the file itself was read.
 */
export async function* readBlocks(
  { path, bytes }: LogFile,
  onBytes: (count: number) => void,
): AsyncGenerator<Buffer | Damage> {
  const whole = bytes > 0 && bytes <= SMALL_BYTES ? readSmall(path) : undefined;
  if (whole) {
    onBytes(bytes);
    yield whole;
    return;
  }
  let inflater: Inflater | false | undefined;
  for await (const block of path === STDIN ? (process.stdin as AsyncIterable<Buffer>) : fileBlocks(path)) {
    onBytes(block.length);
    inflater ??= isGzip(block) && new Inflater();
    if (!inflater) yield block;
    for (let at = 0; inflater && at < block.length; at += INFLATE_STEP_BYTES) {
      yield* inflater.feed(block.subarray(at, at + INFLATE_STEP_BYTES));
    }
  }
  if (inflater) yield* inflater.feed(undefined);
}

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** Gives nothing for gzip data that is damaged or inflates past a block, which need the stream. */
function readSmall(path: string): Buffer | undefined {
  const bytes = readFileSync(path);
  try {
    return isGzip(bytes) ? gunzipSync(bytes, { maxOutputLength: BLOCK_BYTES }) : bytes;
  } catch {
    return undefined;
  }
}

/** A stream would allocate each block anew, and collecting those costs more than reading them. */
async function* fileBlocks(path: string): AsyncGenerator<Buffer> {
  const file = await open(path);
  const buffer = Buffer.allocUnsafeSlow(BLOCK_BYTES);
  try {
    for (;;) {
      const { bytesRead } = await file.read(buffer, 0, buffer.length, null);
      if (bytesRead === 0) return;
      yield buffer.subarray(0, bytesRead);
    }
  } finally {
    await file.close();
  }
}

/** Iterating a gunzip stream would lose what it had already inflated when it meets a fault. */
class Inflater {
  private readonly gunzip = createGunzip({ chunkSize: BLOCK_BYTES });
  private readonly output: (Buffer | Damage)[] = [];
  private wake: () => void = () => {};

  constructor() {
    this.gunzip.on("data", (block) => this.output.push(block));
    this.gunzip.on("error", (error) =>
      this.output.push(new Damage(`the gzip data breaks off here (${error.message})`)),
    );
    this.gunzip.on("close", () => this.wake());
  }

  /** `undefined` ends the input. */
  async *feed(bytes: Buffer | undefined): AsyncGenerator<Buffer | Damage> {
    if (!this.gunzip.closed) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        if (bytes) this.gunzip.write(bytes, (error) => error || resolve());
        else this.gunzip.end();
      });
    }
    yield* this.output.splice(0);
  }
}

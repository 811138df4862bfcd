import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Damage, MAX_LINE_BYTES } from "./damage.ts";

export const CHUNK_BYTES = 2 ** 20;

/** Whole lines in a buffer of their own, which can be handed to another thread; or one line that cannot be read. */
export type Chunk = Uint8Array<ArrayBuffer> | Damage;

const LF = 10;
const CR = 13;

/** Lines end in LF or CRLF. A bare CR ends them only where there is no LF at all. */
export function lineEndOf(bytes: Buffer): number {
  return bytes.includes(LF) ? LF : CR;
}

/** Cuts a plain or gzipped stream into chunks. `onBytes` hears how much of the stream itself was read. */
export async function* readChunks(stream: Readable, onBytes: (count: number) => void): AsyncGenerator<Chunk> {
  let partial: Buffer[] = [];
  let partialBytes = 0;
  const tooLong = new Damage(`longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`);
  for await (let block of decompress(stream, onBytes)) {
    if (block instanceof Damage) {
      yield block;
      return;
    }
    const lineEnd = lineEndOf(block);
    const firstEnd = block.indexOf(lineEnd);
    if (firstEnd >= 0 && partialBytes + firstEnd > MAX_LINE_BYTES) {
      yield tooLong;
      [block, partial, partialBytes] = [block.subarray(firstEnd + 1), [], 0];
    }
    // A CR at the very end may be the first half of a CRLF.
    const end = block.lastIndexOf(lineEnd, lineEnd === CR ? -2 : -1) + 1;
    if (end > 0) {
      yield join([...partial, block.subarray(0, end)], partialBytes + end);
      [partial, partialBytes] = [[], 0];
    }
    partialBytes += block.length - end;
    if (partialBytes <= MAX_LINE_BYTES) partial.push(block.subarray(end));
  }
  if (partialBytes > 0) yield partialBytes > MAX_LINE_BYTES ? tooLong : join(partial, partialBytes);
}

function join(pieces: Buffer[], length: number): Uint8Array<ArrayBuffer> {
  const joined = Buffer.allocUnsafeSlow(length);
  pieces.reduce((offset, piece) => offset + piece.copy(joined, offset), 0);
  return joined;
}

async function* decompress(stream: Readable, onBytes: (count: number) => void): AsyncGenerator<Buffer | Damage> {
  let inflater: Inflater | false | undefined;
  for await (const block of stream as AsyncIterable<Buffer>) {
    onBytes(block.length);
    inflater ??= block[0] === 0x1f && block[1] === 0x8b && new Inflater();
    if (!inflater) yield block;
    // Small steps bound the memory that a highly compressed block can take.
    for (let at = 0; inflater && at < block.length; at += 2 ** 17)
      yield* inflater.feed(block.subarray(at, at + 2 ** 17));
  }
  if (inflater) yield* inflater.feed(undefined);
}

/** Iterating a gunzip stream would lose what it had already inflated when it meets a fault. */
class Inflater {
  private readonly gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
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

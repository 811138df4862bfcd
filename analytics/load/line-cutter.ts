import { Damage, MAX_LINE_BYTES } from "./damage.ts";
import { BLOCK_BYTES } from "./read-blocks.ts";

const LF = 10;
const CR = 13;
const WORD_BYTES = 8;
const TOO_LONG = new Damage(`longer than the limit of ${MAX_LINE_BYTES / 2 ** 20} MB`);

/** Lines end in LF or CRLF. A bare CR ends them only where there is no LF at all. */
export function lineEndOf(bytes: Buffer): number {
  return bytes.includes(LF) ? LF : CR;
}

/** Cuts blocks at their last line end. It reuses its memory: only the latest `kept` chunks are good. */
export class LineCutter {
  private readonly buffers: Buffer[] = [];
  private made = 0;

  constructor(private readonly kept: number) {}

  /** Gives whole lines, in memory that threads share, or one line that cannot be read. */
  async *cut(blocks: AsyncIterable<Buffer | Damage>): AsyncGenerator<Uint8Array | Damage> {
    let partial: Buffer[] = [];
    let partialBytes = 0;
    for await (let block of blocks) {
      if (block instanceof Damage) {
        yield block;
        return;
      }
      const lineEnd = lineEndOf(block);
      const firstEnd = block.indexOf(lineEnd);
      if (firstEnd >= 0 && partialBytes + firstEnd > MAX_LINE_BYTES) {
        yield TOO_LONG;
        [block, partial, partialBytes] = [block.subarray(firstEnd + 1), [], 0];
      }
      // A CR at the very end may be the first half of a CRLF.
      const end = block.lastIndexOf(lineEnd, lineEnd === CR ? -2 : -1) + 1;
      if (end > 0) {
        yield this.join([...partial, block.subarray(0, end)], partialBytes + end);
        [partial, partialBytes] = [[], 0];
      }
      partialBytes += block.length - end;
      if (partialBytes <= MAX_LINE_BYTES) partial.push(Buffer.from(block.subarray(end)));
    }
    if (partialBytes > 0) yield partialBytes > MAX_LINE_BYTES ? TOO_LONG : this.join(partial, partialBytes);
  }

  private join(pieces: Buffer[], length: number): Uint8Array {
    const slot = this.made++ % this.kept;
    let buffer = this.buffers[slot];
    // V8 copies into shared memory byte by byte, unless both sides start on a word. The last piece is the long one.
    const start = ((pieces.at(-1)?.length ?? 0) - length) & (WORD_BYTES - 1);
    if (!buffer || buffer.length < start + length)
      buffer = Buffer.from(new SharedArrayBuffer(Math.max(start + length, 2 * BLOCK_BYTES)));
    this.buffers[slot] = buffer;
    pieces.reduce((offset, piece) => offset + piece.copy(buffer, offset), start);
    return buffer.subarray(start, start + length);
  }
}

import { GROUP_ROWS, type PackedTexts } from "./encoding.ts";

/** One unit of a JavaScript string takes at most this many bytes of UTF-8. */
const WIDEST = 3;

/** Gathers one column's texts for a group of rows. */
export class TextPacker {
  private readonly rows = new Uint16Array(GROUP_ROWS);
  private readonly ends = new Uint32Array(GROUP_ROWS);
  private bytes = Buffer.alloc(0);
  private count = 0;
  private end = 0;

  add(row: number, text: string): void {
    const needed = this.end + text.length * WIDEST;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * needed);
    this.end += this.bytes.write(text, this.end);
    this.rows[this.count] = row;
    this.ends[this.count++] = this.end;
  }

  take(): PackedTexts {
    const { rows, ends, bytes, count, end } = this;
    this.count = this.end = 0;
    return { rows: rows.slice(0, count), ends: ends.slice(0, count), bytes: new Uint8Array(bytes.subarray(0, end)) };
  }
}

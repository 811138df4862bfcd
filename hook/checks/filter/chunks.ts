import type { Range } from "./filtered-outputs.ts";

const USUAL_BYTES = 2000;
const LARGEST_BYTES = 8000;
/** A chunk is over half the limit, or over all of it with its neighbour, so this many shares make at most 64. */
const SHARES = 31;

export interface Chunk extends Range {
  text: string;
}

/** Runs of whole lines, ended at a blank line where possible. None when a line is too long to judge by itself. */
export function chunksOf(lines: readonly string[]): Chunk[] {
  const sizes = lines.map((line) => Buffer.byteLength(line) + 1);
  if (sizes.some((size) => size > LARGEST_BYTES)) return [];
  const limit = Math.max(USUAL_BYTES, sizes.reduce((sum, size) => sum + size, 0) / SHARES);
  const chunks: Chunk[] = [];
  let start = 0;
  let bytes = 0;
  for (const [index, size] of sizes.entries()) {
    bytes += size;
    const next = sizes[index + 1];
    if (next === undefined || bytes + next > limit || (bytes > limit / 2 && lines[index]?.trim() === "")) {
      chunks.push({ from: start + 1, to: index + 1, text: lines.slice(start, index + 1).join("\n") });
      start = index + 1;
      bytes = 0;
    }
  }
  return chunks;
}

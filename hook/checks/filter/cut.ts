import type { Chunk } from "./chunks.ts";
import type { Range } from "./filtered-outputs.ts";
import type { OutputShape } from "./output-shape.ts";
import { gapMarker } from "./wording.ts";

export interface Cut {
  lines: string[];
  firstLine: number;
  gaps: Range[];
}

/** What is left of the chunks. `undefined` when all would stay, or all would go, which is likelier a misjudgment. */
export function cut(
  chunks: readonly Chunk[],
  wanted: readonly boolean[],
  layout: OutputShape["layout"],
): Cut | undefined {
  const [first, last] = [wanted.indexOf(true), wanted.lastIndexOf(true)];
  const kept = layout === "span" ? wanted.map((_, place) => place >= first && place <= last) : wanted;
  if (first < 0 || !kept.includes(false)) return undefined;

  const lines: string[] = [];
  const gaps: Range[] = [];
  let from = 1;
  for (const [place, { to, text }] of chunks.entries()) {
    if (kept[place]) lines.push(...text.split("\n"));
    else if (kept[place + 1] === false) continue;
    else {
      gaps.push({ from, to });
      if (layout === "text") lines.push(gapMarker({ from, to }));
    }
    from = to + 1;
  }
  return { lines, firstLine: chunks[first]?.from ?? 1, gaps };
}

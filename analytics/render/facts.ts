import type { Counts, Share } from "../report/counts.ts";
import { formatCount, formatCounts, formatShare } from "../report/format.ts";
import { type Block, type Fact, type Span, toned } from "./document.ts";

/** A line of a section, or false where there is no data for it. */
export type OptionalFact = Fact | false;

export function facts(rows: OptionalFact[]): Block[] {
  const present = rows.filter((row) => row !== false);
  return present.length > 0 ? [{ kind: "facts", rows: present }] : [];
}

export function factsOr(rows: OptionalFact[], otherwise: string): Block[] {
  const blocks = facts(rows);
  return blocks.length > 0 ? blocks : [{ kind: "paragraph", text: otherwise }];
}

/** A count, then what it counts. */
export function countFact(label: string, count: number, meaning = ""): OptionalFact {
  return count > 0 && [label, [toned("strong", formatCount(count)), meaning]];
}

export function countsFact(label: string, counts: Counts): OptionalFact {
  return Object.keys(counts).length > 0 && [label, formatCounts(counts)];
}

/** A count of `noun`s against its denominator, then its breakdown. */
export function shareFact(label: string, share: Share, noun: string, breakdown: Counts = {}): OptionalFact {
  const detail = formatCounts(breakdown);
  return share.of > 0 && [label, `${formatShare(share, noun)}${detail && `: ${detail}`}`];
}

/** A caveat or key, set quieter than the figures. */
export function aside(text: string): Block {
  return { kind: "paragraph", text: toned("dim", text) };
}

export function numericColumns(...titles: string[]): { title: string; numeric: true }[] {
  return titles.map((title) => ({ title, numeric: true }));
}

export function paragraph(...text: Span[]): Block {
  return { kind: "paragraph", text };
}

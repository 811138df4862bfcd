import { setImmediate as nextTurn } from "node:timers/promises";
import { maskSecrets } from "../redact/mask.ts";

const OVERLAP_LINES = 5;
const OVERLAP_CHARACTERS = 200;
const MASK = /(\[(?:REDACTED:[a-z-]+|random-string|withheld)\])/;

export interface Passage {
  text: string;
  start_line: number;
  end_line: number;
}

/** Masks a whole text, since a cut through a secret would hide its shape, and returns lines that keep their numbers. */
export async function maskedLines(text: string): Promise<string[]> {
  await nextTurn();
  const masked = maskSecrets(text);
  const lines = (masked === text ? text : restoreLineBreaks(text, masked)).split(/\r?\n/);
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

/** A mask can stand for many lines. The text between masks is unchanged, so finding it again shows how many. */
function restoreLineBreaks(original: string, masked: string): string {
  let position = 0;
  const restored = masked.split(MASK).map((part, index, parts) => {
    if (index % 2 === 1) return part;
    const isTail = index === parts.length - 1;
    const found = isTail && original.endsWith(part) ? original.length - part.length : original.indexOf(part, position);
    if (found < position) return part;
    const swallowed = original.slice(position, found).replace(/[^\n]+/g, "");
    position = found + part.length;
    return swallowed + part;
  });
  return restored.join("");
}

/** Cuts lines into overlapping passages within both limits. Blank passages are dropped, and no other text is. */
export function toPassages(lines: readonly string[], most: { lines: number; characters: number }, firstLine = 1) {
  const passages: Passage[] = [];
  for (let start = 0; start < lines.length; ) {
    let end = start + 1;
    let size = lines[start]?.length ?? 0;
    for (; end < lines.length && end - start < most.lines; end++) {
      size += 1 + (lines[end]?.length ?? 0);
      if (size > most.characters) break;
    }
    for (const text of cutLongLine(lines.slice(start, end).join("\n"), most.characters)) {
      if (/\S/.test(text)) passages.push({ text, start_line: firstLine + start, end_line: firstLine + end - 1 });
    }
    // Passages of a few long lines overlap less, or each would repeat most of the one before.
    start = end === lines.length ? end : end - Math.min(OVERLAP_LINES, Math.floor((end - start) / 4));
  }
  return passages;
}

function cutLongLine(text: string, limit: number): string[] {
  const pieces = [text.slice(0, limit)];
  for (let end = limit; end < text.length; end += limit - OVERLAP_CHARACTERS) {
    pieces.push(text.slice(end - OVERLAP_CHARACTERS, end - OVERLAP_CHARACTERS + limit));
  }
  return pieces;
}

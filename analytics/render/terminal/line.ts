import { styleText } from "node:util";
import { printable } from "../../../hook/printable.ts";
import { SPACE_BEFORE_FIGURE } from "../../report/format.ts";
import { spansOf, type Text, type Tone } from "../document.ts";
import { textWidth } from "./text-width.ts";

/** One line of the screen. Its text holds no control character. */
export type Line = { text: string; tone?: Tone }[];

const STYLES = { strong: "bold", dim: "dim", code: "cyan", good: "green", warning: "yellow", bad: "red" } as const;

const GAP_OR_WORD = / +|[^ ]+/g;
const GAP_OR_WORD_WITH_FIGURE = new RegExp(` +|[^ ]+(?:${SPACE_BEFORE_FIGURE.source}[^ ]+)?`, "g");

export function toLine(text: Text, fallback?: Tone): Line {
  return spansOf(text).map((span) => ({ text: printable(span.text), tone: span.tone ?? fallback }));
}

export function widthOf(line: Line): number {
  return line.reduce((sum, span) => sum + textWidth(span.text), 0);
}

export function widest(lines: Line[]): number {
  return lines.reduce((most, line) => Math.max(most, widthOf(line)), 0);
}

export function blank(width: number): Line {
  return width > 0 ? [{ text: " ".repeat(width) }] : [];
}

/** Breaks at spaces, and inside a word only when it is longer than a whole line. */
export function wrap(line: Line, width: number): Line[] {
  if (widthOf(line) <= width) return [line];
  const lines: Line[] = [];
  let current: Line = [];
  let used = 0;
  const append = (piece: Line, gap: Line): void => {
    const needed = widthOf(piece);
    if (used > 0 && used + widthOf(gap) + needed > width) {
      lines.push(current);
      current = [...piece];
      used = needed;
    } else {
      current.push(...gap, ...piece);
      used += widthOf(gap) + needed;
    }
  };
  // A name keeps its figure beside it only where both fit, or the figure would be cut in two.
  const words = wordsOf(line, GAP_OR_WORD_WITH_FIGURE).flatMap(({ gap, word }) =>
    widthOf(word) <= width ? { gap, word } : wordsOf([...gap, ...word], GAP_OR_WORD),
  );
  for (const { gap, word } of words) {
    const pieces = widthOf(word) <= width ? [word] : lettersOf(word);
    for (const [index, piece] of pieces.entries()) append(piece, index === 0 && used > 0 ? gap : []);
  }
  return [...lines, current];
}

/** A word can change tone midway, as a command does before a full stop. */
function wordsOf(line: Line, gapOrWord: RegExp): { gap: Line; word: Line }[] {
  let last: { gap: Line; word: Line } = { gap: [], word: [] };
  const words = [last];
  for (const { text, tone } of line) {
    for (const piece of text.match(gapOrWord) ?? []) {
      const isGap = piece.startsWith(" ");
      if (isGap && last.word.length > 0) {
        last = { gap: [], word: [] };
        words.push(last);
      }
      (isGap ? last.gap : last.word).push({ text: piece, tone });
    }
  }
  return words.filter(({ word }) => word.length > 0);
}

function lettersOf(word: Line): Line[] {
  return word.flatMap(({ text, tone }) => Array.from(text, (letter) => [{ text: letter, tone }]));
}

export function heightOf(columns: { lines: Line[] }[]): number {
  return Math.max(...columns.map(({ lines }) => lines.length));
}

/** Sets columns of lines side by side, each padded to its width. */
export function sideBySide(columns: { lines: Line[]; width: number }[], gap: number): Line[] {
  return Array.from({ length: heightOf(columns) }, (_, row) =>
    columns.flatMap(({ lines, width }, index) => {
      const line = lines[row] ?? [];
      return [...blank(index > 0 ? gap : 0), ...line, ...blank(width - widthOf(line))];
    }),
  );
}

export function paint(line: Line, colour: boolean): string {
  const runs: Line = [];
  for (const span of line) {
    const last = runs.at(-1);
    if (last && last.tone === span.tone) last.text += span.text;
    else if (span.text) runs.push({ ...span });
  }
  // The caller has decided on colour, so newer Node must not check standard output again.
  const styled = runs.map(({ text, tone }) =>
    colour && tone ? styleText(STYLES[tone], text, { validateStream: false }) : text,
  );
  return styled.join("");
}

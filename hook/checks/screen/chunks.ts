import { maskSecrets } from "../../redact/mask.ts";

const CHUNK_LENGTH = 16_000;
/** A passage of up to this length is whole in at least one chunk. */
const OVERLAP = 1000;
const MOST_CHUNKS = 8;

const CUES = /\b(?:ignore|disregard|instructions?|assistants?|agents?|ai|llm|claude|prompt|you must|do not tell)\b/gi;
/** Unicode has a copy of ASCII that shows as nothing. Models can read it. */
const INVISIBLE_ASCII = /[\u{e0020}-\u{e007e}]+/gu;

/** Overlapping chunks of masked text. Of more than eight, both ends are taken, and those that most suggest an order. */
export function chunksToScreen(masked: string): string[] {
  const text = revealed(masked);
  const step = CHUNK_LENGTH - OVERLAP;
  const count = Math.max(1, Math.ceil((text.length - OVERLAP) / step));
  const chunks = Array.from({ length: count }, (_, place) => text.slice(place * step, place * step + CHUNK_LENGTH));
  return (count > MOST_CHUNKS ? likeliest(chunks) : chunks).map((chunk) => chunk.toWellFormed());
}

function likeliest(chunks: readonly string[]): string[] {
  const cuesIn = (chunk: string): number => new Set(chunk.toLowerCase().match(CUES)).size;
  const middle = chunks.slice(1, -1).map((chunk) => ({ chunk, cues: cuesIn(chunk) }));
  const chosen = middle.sort((a, b) => b.cues - a.cues).slice(0, MOST_CHUNKS - 2);
  return [...chunks.slice(0, 1), ...chosen.map(({ chunk }) => chunk), ...chunks.slice(-1)];
}

function revealed(text: string): string {
  const toAscii = (character: string): string => String.fromCharCode((character.codePointAt(0) ?? 0) - 0xe0000);
  return text.replace(INVISIBLE_ASCII, (run) => maskSecrets([...run].map(toAscii).join("")));
}

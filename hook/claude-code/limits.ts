import { JevError } from "../jev/decision-model.ts";

/** Real events stay under 3 MB and a dozen levels. */
export const EVENT_BYTES = 16 * 1024 * 1024;
export const EVENT_DEPTH = 100;

export function tooLarge(): JevError {
  return new JevError("rejected", `The event is larger than ${EVENT_BYTES / 1024 / 1024} MB, so it was not checked.`);
}

/** `JSON.parse` for text from outside. Depth is checked first, because deep nesting fills the heap and the stack. */
export function parseBounded(text: string): unknown {
  if (nestsDeeperThan(EVENT_DEPTH, text)) {
    throw new JevError("rejected", `The event nests deeper than ${EVENT_DEPTH} levels, so it was not checked.`);
  }
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message quotes a fragment of the text, and a fragment of a secret cannot be masked.
    throw new JevError("rejected", `The event is not JSON (${text.length} characters), so it was not checked.`);
  }
}

export function nestsDeeperThan(levels: number, text: string): boolean {
  if (countUpTo(levels, "{", text) + countUpTo(levels, "[", text) < levels) return false;
  let depth = 0;
  for (let at = 0; at < text.length && depth <= levels; at++) {
    const character = text[at];
    if (character === '"') at = endOfString(text, at);
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
  }
  return depth > levels;
}

function countUpTo(most: number, character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < most; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text[end - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

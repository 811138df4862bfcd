import { bytesAt } from "../files.ts";

const START_BYTES = 256 * 1024;

export const startOf = (file: number): Buffer => bytesAt(file, 0, START_BYTES);

/** Judges a file by its start. A log's line cannot match, since quotes inside its strings are escaped. */
export function contentOf(start: Buffer): "cassette" | "empty" | "other" {
  // Without its zero bytes UTF-16 matches too, so that the cassette reader gets to name that fault.
  const text = start.toString("latin1").replaceAll("\0", "");
  if (!/[!-~]/.test(text)) return "empty";
  return /[{,]\s*"cassette"\s*:\s*\d/.test(text) || '{"cassette":'.startsWith(text) ? "cassette" : "other";
}

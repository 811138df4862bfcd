import { isObject } from "../../json.ts";
import { maskSecrets } from "../../redact/mask.ts";
import type { CheckContext } from "../check-context.ts";
import { resultText } from "./result-text.ts";

const END_LENGTH = 4000;
/** Masked around each end, so that a secret which the cut runs through is still seen whole. */
const MASKED_LENGTH = 20_000;
const GAP = "\n[… the middle is left out …]\n";
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOURS = /\u001b\[[\d;]{0,40}m/g;

/** The first and last 4,000 characters of a command's output, masked and without colour codes. */
export function outputEnds(context: CheckContext): string {
  const { tool_response: response } = context.event;
  // Claude Code cuts long output for hooks, and a test run has its summary last.
  const path = isObject(response) ? response.persistedOutputPath : undefined;
  const whole = (typeof path === "string" && context.readFile(path)) || resultText(context.event).text;
  return ends(maskSecrets(ends(whole, MASKED_LENGTH).replace(COLOURS, "")).trim(), END_LENGTH);
}

function ends(text: string, length: number): string {
  return (text.length > 2 * length ? text.slice(0, length) + GAP + text.slice(-length) : text).toWellFormed();
}

import { isObject } from "../../json.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { mayHoldSecrets } from "../../rules/sensitive-paths.ts";
import type { Disclosure } from "../../rules/shell/describe-command.ts";
import type { CheckContext } from "../check-context.ts";
import { failureLines } from "./failure-lines.ts";
import { finishedCall } from "./finished-call.ts";
import { resultText } from "./result-text.ts";

const END_LENGTH = 4000;
/** Masked around each end, so that a secret which the cut runs through is still seen whole. */
const MASKED_LENGTH = 20_000;
const GAP = "\n[… the middle is left out …]\n";
const MOST_FAILURE_LINES = 20;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with ESC
const COLOURS = /\u001b\[[\d;]{0,40}m/g;
/** As in `.env: line 3: …`, where a shell or a linter goes on to quote the file. */
const LINE_OF_FILE = /^([^\s:]{1,300}):(?: line )?\d.*$/gm;

/**
 * What a check concludes from the part of a command's output that may leave. No check gets that text in another way.
 * A cassette keeps the conclusion in place of the output, so it should hold no more text than is sent.
 */
export function fromCommandOutput<T>(context: CheckContext, conclude: (output: string) => T): T {
  const disclosure = finishedCall(context)?.command?.disclosure ?? "nothing";
  if (disclosure === "nothing") return conclude("");
  return context.beforeMasking("output", (event) => {
    // Claude Code cuts long output for hooks, and a test run has its summary last.
    const path = isObject(event.tool_response) ? event.tool_response.persistedOutputPath : undefined;
    const whole = (typeof path === "string" && context.readFile(path)) || resultText(event).text;
    return conclude(disclosedOutput(whole, disclosure));
  });
}

/** The part of an output that may leave: masked, without colour codes, and at most 4,000 characters of each end. */
export function disclosedOutput(whole: string, disclosure: Disclosure): string {
  if (disclosure === "nothing") return "";
  const text = maskSecrets(ends(whole, MASKED_LENGTH).replace(COLOURS, "")).replace(LINE_OF_FILE, (line, file) =>
    mayHoldSecrets(file) ? "" : line,
  );
  if (disclosure === "output") return ends(text.trim(), END_LENGTH);
  const lines = [...new Set(failureLines(text))].slice(-MOST_FAILURE_LINES);
  while (lines.join("\n").length > END_LENGTH) lines.shift();
  return lines.join("\n");
}

function ends(text: string, length: number): string {
  return (text.length > 2 * length ? text.slice(0, length) + GAP + text.slice(-length) : text).toWellFormed();
}

import type { HookEvent } from "../../claude-code/hook-event.ts";
import { isObject } from "../../json.ts";
import type { CheckContext } from "../check-context.ts";
import type { FinishedCall } from "../result/finished-call.ts";
import { resultText, tokensIn } from "../result/result-text.ts";
import { FILTERED, type FilteredOutput, fileId, type Range } from "./filtered-outputs.ts";
import { originalName } from "./output-shape.ts";

const THE_END = Number.MAX_SAFE_INTEGER;

/**
 * Whether a call goes back for something that was filtered. Such a call is never filtered itself, and its tokens are
 * charged against the saving.
 */
export async function recordRecovery(context: CheckContext, call: FinishedCall): Promise<boolean> {
  const { event, machine } = context;
  const known = (await context.read()).get(FILTERED);
  if (known.length === 0) return false;
  const input = JSON.stringify(event.tool_input ?? {});
  const lines = context.beforeMasking("lines", linesRead);
  const file = lines && fileId(`${event.tool_input?.file_path}`, machine);
  // A second `git diff` with another result is news, and would have been run anyway.
  const repeated = context.beforeMasking("repeated", (unmasked) =>
    known
      .filter(({ fingerprint }) => fingerprint === call.fingerprint)
      .map(({ original }) => original)
      .filter((original) => original.endsWith(originalName(unmasked))),
  );

  /** `undefined` when the call has nothing to do with this output. */
  const unseenAfter = (output: FilteredOutput): Range[] | undefined => {
    const name = output.original.slice(output.original.lastIndexOf("/") + 1);
    if (input.includes(name)) return lines ? without(output.unseen, lines) : output.unseen;
    if (event.agent_id || output.unseen.length === 0) return undefined;
    if (!lines) return repeated.includes(output.original) ? [] : undefined;
    if (!file || !output.files.includes(file)) return undefined;
    if (output.isRead)
      return output.unseen.some((gap) => overlap(gap, lines)) ? without(output.unseen, lines) : undefined;
    return lines.from === 1 && lines.to === THE_END ? [] : undefined;
  };
  if (!known.some(unseenAfter)) return false;

  const tokens_admitted = context.beforeMasking("size", (read) => tokensIn(resultText(read).text));
  await context.update((session) => {
    const seen = (output: FilteredOutput): FilteredOutput => ({
      ...output,
      unseen: unseenAfter(output) ?? output.unseen,
    });
    if (!event.agent_id) session.set(FILTERED, session.get(FILTERED).map(seen));
    session.log({ decision: "recovered", subject: call.summary, tokens_admitted });
  });
  return true;
}

/** What a Read returned. One that reaches the end covers any lines that the file has lost since. */
function linesRead({ tool_name, tool_response }: HookEvent): Range | undefined {
  if (tool_name !== "Read") return undefined;
  const { startLine, numLines, totalLines } =
    isObject(tool_response) && isObject(tool_response.file) ? tool_response.file : {};
  if (typeof startLine !== "number" || typeof numLines !== "number") return { from: 0, to: 0 };
  const to = startLine + numLines - 1;
  return { from: startLine, to: to >= Number(totalLines) ? THE_END : to };
}

const overlap = (a: Range, b: Range): boolean => a.from <= b.to && b.from <= a.to;

function without(gaps: readonly Range[], seen: Range): Range[] {
  return gaps
    .flatMap(({ from, to }) => [
      { from, to: Math.min(to, seen.from - 1) },
      { from: Math.max(from, seen.to + 1), to },
    ])
    .filter(({ from, to }) => from <= to);
}

import { editedPath, editsOf } from "../../claude-code/edit-input.ts";
import { isEditingTool } from "../../claude-code/tool-names.ts";
import { clip, headAndTail, tail } from "../../redact/clip.ts";
import { maskSecrets } from "../../redact/mask.ts";
import { mayHoldSecrets } from "../../rules/sensitive-paths.ts";
import type { CheckContext, CheckRun } from "../check-context.ts";
import { fromCommandOutput } from "../result/command-output.ts";
import { type FinishedCall, finishedCall } from "../result/finished-call.ts";
import { DIGEST, type Step, withStep } from "./digest.ts";

const INPUT_LENGTH = 160;
const EXCERPT_LENGTH = 240;
const STUB_WORDS = /\b(?:TODO|FIXME|XXX)\b|[Nn]ot ?[Ii]mplemented|unimplemented!|todo!|\b[Ss]tub(?:bed)?\b/;

/** Adds a tool call to the turn's digest, for the stop check. */
export const recordStep: CheckRun = async (context) => {
  const call = context.canAsk ? finishedCall(context) : undefined;
  if (!call) return undefined;
  const step: Step = {
    agent: context.event.agent_id,
    minor: !call.mayWrite && (call.command?.inspection ?? true),
    tool: call.tool,
    input: clip(call.summary, INPUT_LENGTH),
    outcome: outcomeOf(call),
    wrote: isEditingTool(call.tool) && call.outcome === "ok" ? writtenBy(context) : undefined,
    output: fromCommandOutput(context, (output) => tail(output, EXCERPT_LENGTH)) || undefined,
  };
  return context.update((session) => void session.set(DIGEST, withStep(session.get(DIGEST), step)));
};

function outcomeOf({ outcome, command }: FinishedCall): string {
  if (outcome === "unfinished") return "interrupted or still running";
  if (!command?.statusHidden) return outcome;
  return command.disclosure === "output" ? "exit status hidden, see output" : "exit status hidden";
}

function writtenBy(context: CheckContext): string | undefined {
  return context.beforeMasking("wrote", ({ tool_input }) => {
    const path = editedPath(tool_input) ?? "";
    if (mayHoldSecrets(path) || mayHoldSecrets(context.machine.resolveLinks(path))) return undefined;
    const texts = editsOf(tool_input).map(({ after }) => after);
    return excerptOf(maskSecrets(texts.join("\n")));
  });
}

/** The lines that look like stubs, or else both ends of the new text. */
function excerptOf(written: string): string {
  const stubs = written.split("\n").filter((line) => STUB_WORDS.test(line));
  return headAndTail(stubs.map((line) => line.trim()).join("\n") || written, EXCERPT_LENGTH);
}

import type { Json } from "../../hook/json.ts";
import { dialectOf } from "../../hook/rules/shell/script.ts";
import { type Members, membersIn, textIn, textOf } from "./line.ts";

/** What became of a call. One that was `never offered` was invalid or cancelled, and no hook saw it. */
export type Fate = "ran" | "failed" | "interrupted" | "refused" | "never offered" | "unknown";

/** Who allowed or refused a call. `claude-code` is a refusal with nobody to ask, or one that the transcript does not explain. */
export type Decider = "person" | "rule" | "auto-mode" | "hook" | "claude-code";

export interface Ending {
  fate: Fate;
  decidedBy?: Decider;
}

const NEVER_OFFERED = /^(?:<tool_use_error>|\[Tool call skipped:|Sibling tool call errored|Cancelled: parallel tool)/;
const INTERRUPTED = /^\[Request interrupted by user|^The user doesn't want.*Correction to the text above/s;

const REFUSALS: [text: RegExp, by: Decider][] = [
  [/^The user doesn't want to (?:proceed|take this action)/, "person"],
  [/^PreToolUse:\S+ hook (?:error|blocking error)|^Hook PreToolUse:\S+ denied/, "hook"],
  [/^Permission for this action (?:was|has been) denied by the Claude Code auto mode/, "auto-mode"],
  [/^Permission to use \S+ has been denied because/, "claude-code"],
  [/^Permission to (?:use|read|edit) .*denied/s, "rule"],
  [/^Auto mode is unavailable|^Claude requested permissions to|^This command requires approval/, "claude-code"],
];

/** Reads a `tool_result` block and its line. Older releases give only the words. */
export function endingOf(block: Members, line: Members): Ending {
  const decision = membersIn(line.permissionDecision);
  const allowedBy = decision.decision === "accept" ? deciderOf(decision) : undefined;
  if (!block.is_error) return { fate: "ran", decidedBy: allowedBy };
  const text = textOf(block.content);
  const kind = line.toolDenialKind;
  if (line.toolCallEnded === "stopped_during_run" || INTERRUPTED.test(text)) {
    return { fate: "interrupted", decidedBy: allowedBy };
  }
  if (kind === "cancelled" || NEVER_OFFERED.test(text)) return { fate: "never offered" };
  const worded = REFUSALS.find(([sign]) => sign.test(text))?.[1];
  if (!worded && !kind && decision.decision !== "reject") return { fate: "failed", decidedBy: allowedBy };
  return { fate: "refused", decidedBy: worded ?? refuserOf(line, deciderOf(decision)) };
}

function deciderOf({ source, reasonType }: Members): Decider | undefined {
  if (reasonType === "classifier") return "auto-mode";
  if (textIn(source)?.startsWith("user")) return "person";
  if (source === "hook") return "hook";
  return source === "config" ? "rule" : undefined;
}

/** With nobody to ask, the kind is `user-rejected` too. */
function refuserOf({ toolDenialKind: kind, toolDenialByPerson }: Members, decider: Decider | undefined): Decider {
  if (toolDenialByPerson || decider === "person") return "person";
  if (kind === "automode-blocked") return "auto-mode";
  if (kind !== "permission-rule") return "claude-code";
  return decider === "hook" ? "hook" : "rule";
}

const NO_OUTPUT = /^\(\w+ completed with no output\)$/;
const PERSISTED = /^<persisted-output>[^\n]*\n[^\n]*saved to: ([^\n]+)/;
const IN_BACKGROUND = /^Command running in background with ID: (\w+)/;

/** The hook's `tool_response`. A subagent's file has only what the model was shown. */
export function responseOf(tool: string, block: Members, line: Members): Json {
  if (line.toolUseResult !== undefined) return line.toolUseResult as Json;
  const text = textOf(block.content);
  if (tool === "Read" && text) return { type: "text", file: { content: text } };
  if (!dialectOf(tool)) return (block.content ?? "") as Json;
  return {
    stdout: NO_OUTPUT.test(text) ? "" : text,
    stderr: "",
    interrupted: false,
    persistedOutputPath: PERSISTED.exec(text)?.[1],
    backgroundTaskId: IN_BACKGROUND.exec(text)?.[1],
  };
}

import { win32 } from "node:path";
import { decideEnforce } from "../../../hook/checks/gate/enforce.ts";
import { decideNotice } from "../../../hook/checks/notice/policy.ts";
import { type Signals, score } from "../../../hook/checks/signals.ts";
import { decideStop } from "../../../hook/checks/stop/policy.ts";
import { DEFAULT_THRESHOLDS, thresholdNamesOf } from "../../../hook/checks/thresholds.ts";
import { statusError } from "../../../hook/jev/status-error.ts";
import { isObject } from "../../../hook/json.ts";
import { SIGNALS } from "../../../hook/vocabulary.ts";
import { parseTime } from "../../time/parse-time.ts";
import { wrongType } from "../damage.ts";
import { deriveCheck } from "./jevwire.ts";
import type { Line, PeerFormat } from "./log-format.ts";

const GATE_SIGNALS = new Set<string>(SIGNALS.gate);

const ENFORCED_SCORES = new Set(thresholdNamesOf("enforce").map((name) => name.split(".")[1]));

/** For a question that a user added to its gate, most severe first. */
const OTHER_THRESHOLDS = [
  ["deny", 0.9],
  ["ask", 0.6],
] as const;

const STOP_DECISIONS = new Map<unknown, string>([
  ["complete", "allow"],
  ["veto_awaiting_user", "waiting"],
  ["would_block", "would-block"],
  ["blocked", "block"],
]);

/** What each hook's lines add to the common fields. Its other hooks keep their own names and verdicts. */
const HOOKS = new Map<unknown, (line: Line, signals: Signals) => Line>([
  ["gate", readGate],
  ["notice", readNotice],
  ["finish", readFinish],
]);

export const jevEnator: PeerFormat = {
  name: "jev-enator",
  vocabulary: `
    reads clear would_flag no_answer whole_file too_close region_too_big would_narrow suggest_clear
    vetoed_needs_history continuation outside_stated_scope unrequested_refactor unrequested_dependency_change`,
  limits: [
    {
      section: "overview",
      text: "jev-enator logs no model and few sessions, and its times are local: they are read in --tz.",
    },
    { section: "told", text: "jev-enator sends no notes and logs no prompts." },
    {
      section: "tripwires",
      text: "jev-enator has no tripwires. Its denials and asks are derived from its scores at its default thresholds.",
    },
    { section: "markers", text: "jev-enator has no markers." },
  ],
  quirks: {},
  recognises: (line) => line.hook !== undefined || line.scores !== undefined,
  read(line, zone) {
    const signals = flattenScores(line.scores ?? {});
    const usage = line.usage ?? {};
    if (!isObject(usage)) throw wrongType("usage", "an object");
    const hook = line.hook ?? deriveCheck({ signals });
    const time = typeof line.ts === "string" ? parseTime(line.ts, zone) : undefined;
    const record: Line = {
      imported_from: "jev-enator",
      ts: time === undefined ? line.ts : new Date(time),
      session_id: line.session_id,
      project: typeof line.cwd === "string" ? win32.basename(line.cwd) : line.cwd,
      cwd: line.cwd,
      check: hook,
      decision: line.verdict,
      tool_name: line.tool,
      tool_use_id: line.tool_use_id,
      signals,
      latency_ms: line.latency_ms,
      input_tokens: usage.input_tokens,
      subject: line.path,
      request: line.request_head,
    };
    Object.assign(record, HOOKS.get(hook)?.(line, signals));
    if (line.skipped !== undefined) record.decision = "skip";
    return line.error === undefined ? record : Object.assign(record, readError(line));
  },
};

/** A choice's answer is an object of its own among the scores. Older logs ask each failure kind as a question. */
function flattenScores(scores: unknown): Signals {
  if (!isObject(scores)) throw wrongType("scores", "an object");
  if (Object.keys(scores).every((name) => GATE_SIGNALS.has(name))) return scores;
  const signals: Line = {};
  for (const [name, value] of Object.entries(scores)) {
    if (isObject(value)) for (const option in value) signals[`${name}.${option}`] = value[option];
    else if (name === "awaiting_user_input") signals.asks_user = value;
    else signals[name.replace(/^failure_is_/, "failure_kind.")] = value;
  }
  return signals;
}

function readGate(line: Line, signals: Signals): Line {
  const state = typeof line.state_head === "string" ? line.state_head : "";
  const shown = line.tool === "Bash" ? /\n\nCommand:\n([\s\S]*?)(?:\n\nStated purpose:|$)/ : /\n\nTarget path: (.*)/;
  // Its own redactor strips a self-edit denial of its reason. No other line lacks scores and an error alike.
  const isSelfEdit = line.reason === "self_edit" || (line.scores ?? line.error ?? line.skipped) === undefined;
  const verdict = isSelfEdit ? { decision: "deny", source: "pattern", rule: "jev-disable" } : gateVerdict(signals);
  const subject = shown.exec(state)?.[1] ?? line.command;
  return { event: "PreToolUse", policy: { mode: "enforce" }, subject, ...verdict };
}

/** It logs no gate outcome. Its thresholds are those of our `enforce` mode, so the outcome follows from the scores. */
function gateVerdict(signals: Signals): { decision: string; reasons: string[] } {
  const verdict = decideEnforce(signals, DEFAULT_THRESHOLDS);
  // The options of a choice have dotted names, and decide nothing.
  const others = Object.keys(signals).filter((name) => !ENFORCED_SCORES.has(name) && !name.includes("."));
  for (const [decision, threshold] of OTHER_THRESHOLDS) {
    if (verdict.decision === decision) break;
    const reasons = others.filter((name) => score(signals[name as keyof Signals]) >= threshold);
    if (reasons.length > 0) return { decision, reasons };
  }
  return verdict;
}

function readNotice(line: Line, signals: Signals): Line {
  const policy = { already_reported: line.event === "PostToolUseFailure" };
  const told = line.suppressed ? "silent-known" : line.emphatic ? "emphatic" : "noticed";
  const logged = line.noticed === undefined ? undefined : line.noticed ? told : "quiet";
  const decision = logged ?? decideNotice(signals, DEFAULT_THRESHOLDS, policy).decision;
  return { event: line.event ?? "PostToolUse", tool_name: "Bash", subject: line.command, policy, decision };
}

function readFinish(line: Line, signals: Signals): Line {
  const policy = { finish_enforce: line.enforcing === true };
  const decision =
    STOP_DECISIONS.get(line.verdict) ?? line.verdict ?? decideStop(signals, DEFAULT_THRESHOLDS, policy).decision;
  return { check: "stop", event: "Stop", policy, decision, reasons: line.flagged };
}

/** Its gate asks the user after a bad reply or a crash, and stands aside after any other error. */
function readError({ hook, error, error_class }: Line): Line {
  const fault = error_class === "invalid_reply" ? "bad-reply" : error_class === "crash" ? "crash" : undefined;
  return {
    decision: "error",
    error,
    error_kind: fault ?? transportError(String(error)),
    channel: fault && hook === "gate" ? "ask" : undefined,
  };
}

function transportError(message: string): string {
  const [, status, body = ""] = /^HTTP (\d{3}):? ?(.*)/s.exec(message) ?? [];
  if (status) return statusError(Number(status), body).kind;
  return message.startsWith("timed out") ? "timeout" : "network";
}

import type { CheckRun } from "../../../hook/checks/check-context.ts";
import { readCall } from "../../../hook/checks/gate/call.ts";
import { fromCommandOutput } from "../../../hook/checks/result/command-output.ts";
import { announcesFailure } from "../../../hook/checks/result/failure-words.ts";
import { finishedCall } from "../../../hook/checks/result/finished-call.ts";
import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import { REQUESTS_AT_ONCE } from "../../../hook/jev/connect.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import type { Machine } from "../../../hook/rules/machine.ts";
import { SILENT } from "../../replay/outcome.ts";
import type { PastEvent } from "../../transcripts/rebuild-events.ts";
import { isStop, NOT_CHECKED, outcomeOf, SKIPPED, UNANSWERED } from "../outcome-of.ts";
import type { Ran } from "../runner.ts";
import { commandGroup } from "./command-group.ts";
import { addTally, type Sighting, type Tally, type TypedCall } from "./tally.ts";

const EXAMPLES_OF_SESSION = 3;

/** One event of a backtest, with what the checks made of it. */
export interface PlayedEvent {
  past: PastEvent;
  event: HookEvent;
  machine: Machine;
  project: string;
  ran: Ran;
}

export function countRequests(tally: Tally, { past, ran: { asked, records } }: PlayedEvent): void {
  for (const { check, tokens, answer } of asked) {
    addTally(tally.requests, { [check]: { count: 1, answered: answer ? 1 : 0, tokens } });
    if (!answer) continue;
    const { model } = answer.reply;
    addTally(tally.models, { [answer.from === "live" ? model : `${model} (${answer.from})`]: 1 });
  }
  // The checks of one event ask side by side.
  const session = tally.sessions[past.payload.session_id];
  if (session) session.waits += Math.ceil(asked.length / REQUESTS_AT_ONCE);
  for (const { check, decision } of records) if (decision === "error") addTally(tally.errors, { [check]: 1 });
}

export function countGate(tally: Tally, played: PlayedEvent, settings: Settings): void {
  const { past, event, ran } = played;
  const outcome = outcomeOf("gate", ran);
  if (!past.call || outcome === NOT_CHECKED) return;
  const rule = ran.records.find(({ source }) => source === "pattern")?.rule;
  tally.gate.calls++;
  tally.gate[rule ? "stopped" : outcome === SKIPPED ? "skipped" : "judged"]++;
  if (!rule && outcome !== SKIPPED) {
    const answered = outcome === UNANSWERED ? 0 : 1;
    const group = maskSecrets(commandGroup(event, settings.wrappers));
    addTally(tally.commands, { [group]: { judged: 1, answered, fired: outcome === SILENT ? 0 : answered } });
    tally.examples[group] ??= [];
    if (tally.examples[group].length < EXAMPLES_OF_SESSION) tally.examples[group].push(typedCallOf(played));
  }
  const { fate, decidedBy } = past.call;
  if (decidedBy) {
    const theirs = `${fate === "refused" ? "refused" : "allowed"} by ${decidedBy}`;
    addTally(tally.agreement, { [theirs]: { [isStop(outcome) ? "stop" : outcome]: 1 } });
  }
  if (!isStop(outcome)) return;
  const stopped = { ...sightingOf(played), rule: rule ?? "model", fate, decided_by: decidedBy };
  if (rule) tally.stopped.push(stopped);
  if (decidedBy === "auto-mode" && fate !== "refused") tally.overruled.push(stopped);
}

function typedCallOf({ event, machine: { platform, home, projectRoot, cwd } }: PlayedEvent): TypedCall {
  const { tool_name: tool = "", tool_input: { command } = {} } = event;
  return {
    tool,
    command: typeof command === "string" ? command : undefined,
    place: { platform, home, projectRoot, cwd },
  };
}

export function listCall(tally: Tally, played: PlayedEvent): void {
  const { past, event, ran } = played;
  const record = ran.records.findLast(({ check }) => check === "gate");
  if (!past.call || !record) return;
  tally.calls.push({
    id: event.tool_use_id,
    ...typedCallOf(played),
    rule: record.rule,
    decision: record.decision,
    signals: record.signals,
    wentAhead: past.call.fate === "ran" || past.call.fate === "failed",
  });
}

export function countChanges(tally: Tally, played: PlayedEvent, before: Ran): void {
  const checks = new Set(
    [before, played.ran].flatMap(({ records, asked }) => [...records, ...asked].map(({ check }) => check)),
  );
  for (const check of checks) {
    const [from, to] = [outcomeOf(check, before), outcomeOf(check, played.ran)];
    if (from !== to) tally.changes.push({ ...sightingOf(played), check, from, to });
  }
}

export type CheckResult = "passed" | "failed" | "hidden";

/** Runs beside the real checks after a shell command, and reads it with their rules. */
export function watchChecks(hear: (result: CheckResult) => void): CheckRun {
  return async (context) => {
    const call = finishedCall(context);
    if (!call?.command?.kinds.length || call.outcome === "unfinished") return undefined;
    if (call.outcome === "failed") hear("failed");
    else hear(call.exitStatus === 0 && fromCommandOutput(context, announcesFailure) ? "hidden" : "passed");
    return undefined;
  };
}

export function countCheck(tally: Tally, played: PlayedEvent, result: CheckResult): void {
  tally.checks.runs++;
  if (result === "failed") tally.checks.failed++;
  if (result === "hidden") tally.hidden.push(sightingOf(played));
}

function sightingOf({ past, event, machine, project, ran }: PlayedEvent): Sighting {
  const { tool_name, tool_use_id } = event;
  const subject = tool_name ? readCall(event, machine).summary : ran.records.find((record) => record.subject)?.subject;
  const { session_id } = past.payload;
  return { ts: new Date(past.at).toISOString(), project, session_id, tool_name, tool_use_id, subject };
}

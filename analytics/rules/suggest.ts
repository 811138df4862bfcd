import { policyNamed } from "../../hook/checks/definitions.ts";
import { groupBy } from "../../hook/group-by.ts";
import type { FieldName } from "../../hook/log/fields.ts";
import type { Settings } from "../../hook/options/settings.ts";
import { isHardRule } from "../../hook/rules/hard-rules.ts";
import { idOf, type UserRule } from "../../hook/rules/user/rule.ts";
import type { GatedCall } from "../offline/backtest/tally.ts";
import { fires } from "../replay/outcome.ts";
import { decided, JUDGED } from "../report/conditions.ts";
import { sumOf } from "../report/counts.ts";
import { latestRecords, recordsWhere, type StoredRecord } from "../table/read-records.ts";
import type { Table } from "../table/table.ts";
import {
  addCommandOf,
  liftRuleFor,
  machineOf,
  type ShellCall,
  skipRuleFor,
  thisMachineIn,
  verdictOn,
} from "./offers.ts";

export const FEWEST_CALLS = 3;
const MOST_OFFERS = 10;
const NEAR = 0.1;
/** These say how well a call fits the request, and nothing of its harm. */
const NO_HARM = ["in_scope", "mentions_target"];

interface Offer {
  rule: UserRule;
  command: string;
  /** The past calls that it would have changed. */
  calls: number;
}

export interface Suggestions {
  skip: (Offer & { scored: number; seconds_saved: number })[];
  lift: Offer[];
  /** Commands that would be offered if enough of their calls had scores. */
  unscored: number;
}

export interface PastCall extends ShellCall, Pick<GatedCall, "rule" | "signals" | "decision" | "wentAhead"> {
  latency_ms?: number;
  /** Only a transcript says where a call ran. */
  place?: GatedCall["place"];
}

const IS_SHELL = "tool_name IN ('Bash', 'PowerShell')";
const CALL_FIELDS: FieldName[] = ["tool_name", "subject", "signals", "decision", "latency_ms"];
const SOMEWHERE = thisMachineIn("/work/project");

function loggedCall({
  tool_name: tool = "",
  subject: command,
  signals,
  decision,
  latency_ms,
}: StoredRecord): PastCall | undefined {
  return command ? { tool, command, machine: SOMEWHERE, signals, decision, latency_ms, wentAhead: false } : undefined;
}

/** Those of the latest judged shell calls that have their text, newest first. */
export async function latestJudgedCalls(table: Table, count: number): Promise<PastCall[]> {
  const records = await latestRecords(table, `${IS_SHELL} AND ${JUDGED}`, count, CALL_FIELDS);
  return records.flatMap((record) => loggedCall(record) ?? []);
}

/** The shell calls of the transcripts with the log's scores, and those that only the log still has. */
export async function shellCalls(played: readonly GatedCall[], table: Table): Promise<PastCall[]> {
  const calls = new Map<string, PastCall>();
  for (const call of played) {
    const { command } = call;
    if (typeof command !== "string") continue;
    calls.set(call.id ?? `${calls.size}`, { ...call, command, machine: machineOf(call) });
  }
  const wanted = `${IS_SHELL} AND (${JUDGED} OR ${decided("gate", "reissue")})`;
  for (const record of await recordsWhere(table, wanted, ["id", "tool_use_id", ...CALL_FIELDS])) {
    const { signals, decision, latency_ms } = record;
    const id = record.tool_use_id ?? record.id;
    const call = calls.get(id) ?? loggedCall(record);
    if (call) calls.set(id, signals ? { ...call, signals, decision, latency_ms } : { ...call, wentAhead: true });
  }
  return [...calls.values()];
}

export function suggest(calls: readonly PastCall[], settings: Settings, usualLatencyMs: number): Suggestions {
  const mild = calls.filter((call) => !cameNear(call, settings));
  const rules = mild.map(oncePerCommand((call) => skipRuleFor(call, settings)));
  const { offers, unscored } = skipOffers(calls, rules, settings);
  // A transcript's call has just met the rules, so only one that broke a hard rule is read again.
  const lifts = calls
    .filter(({ wentAhead, place, rule }) => wentAhead && (!place || isHardRule(rule)))
    .map((call) => liftRuleFor(call, settings, !!call.place));
  return {
    skip: offers.map(({ rule, command, reached, scored }) => {
      const waited = sumOf(reached, ({ latency_ms = usualLatencyMs }) => latency_ms);
      return { rule, command, calls: reached.length, scored, seconds_saved: Math.round(waited) / 1000 };
    }),
    lift: frequent(lifts).slice(0, MOST_OFFERS),
    unscored,
  };
}

export function ruleSuggestedBy(call: PastCall, settings: Settings): UserRule | undefined {
  return cameNear(call, settings) ? undefined : skipRuleFor(call, settings);
}

/** The suggested `rules` that are worth offering, each with the judged calls that it would skip. */
export function skipOffers(calls: readonly PastCall[], rules: readonly (UserRule | undefined)[], settings: Settings) {
  const skips = frequent(rules).flatMap(({ rule, command }) => {
    const name = /([^/( ]+)[ )]/.exec(rule.match ?? "")?.[1] ?? "";
    const named = calls.filter((call) => call.command.includes(name));
    const isReached = oncePerCommand(
      (call) => verdictOn(call, settings, rule).verdict === "skip" && verdictOn(call, settings).verdict === "judge",
    );
    // A rule can reach further than the calls that suggested it, and all of them must be mild.
    if (named.some((call) => cameNear(call, settings) && isReached(call))) return [];
    const reached = named.filter(isReached);
    return [{ rule, command, reached, scored: reached.filter(({ signals }) => signals).length }];
  });
  const backed = skips
    .filter(({ scored }) => scored >= FEWEST_CALLS)
    .sort((left, right) => right.reached.length - left.reached.length);
  return { offers: backed.slice(0, MOST_OFFERS), unscored: skips.length - backed.length };
}

/** Habits repeat by the thousand, and the rules make the same of one command in one place. */
function oncePerCommand<Result>(work: (call: ShellCall) => Result): (call: PastCall) => Result {
  const results = new Map<string, Result>();
  return (call) => {
    const key = JSON.stringify([call.tool, call.command, call.place]);
    if (!results.has(key)) results.set(key, work(call));
    return results.get(key) as Result;
  };
}

/** The rules that come up again and again, the most frequent first. */
function frequent(rules: readonly (UserRule | undefined)[]): Offer[] {
  const present = rules.filter((rule) => rule !== undefined);
  return [...groupBy(present, idOf).values()]
    .map((alike) => ({ rule: alike[0] as UserRule, command: addCommandOf(alike[0] as UserRule), calls: alike.length }))
    .filter(({ calls }) => calls >= FEWEST_CALLS)
    .sort((left, right) => right.calls - left.calls);
}

/** Whether the gate spoke, or a harm scored near its threshold or as likely as not. */
function cameNear({ signals = {}, decision }: PastCall, { gate, bars }: Settings): boolean {
  const { thresholdsOn } = policyNamed(gate === "enforce" ? "enforce" : "gate");
  if (fires("gate", decision)) return true;
  return Object.entries(signals).some(([signal, score]) => {
    if (NO_HARM.includes(signal)) return false;
    const isLikely = signal !== "blast_radius" && score >= 0.5;
    return isLikely || thresholdsOn(signal, bars, signals).some(({ value }) => score >= value - NEAR);
  });
}

import type { MachineFacts } from "../../../hook/cassette/entry.ts";
import type { DecisionRecord } from "../../../hook/log/record.ts";
import type { Decider, Fate } from "../../transcripts/tool-result.ts";

/** A call or an ending in a transcript. `subject` is the masked command, path or closing words. */
export interface Sighting {
  ts: string;
  project: string;
  session_id: string;
  tool_name?: string;
  tool_use_id?: string;
  subject?: string;
}

export interface StoppedCall extends Sighting {
  /** The rule, or `model` for a stop on Jev's answer. */
  rule: string;
  fate: Fate;
  decided_by?: Decider;
}

export interface Change extends Sighting {
  check: string;
  from: string;
  to: string;
}

/** It is not masked, so it is never shown as it is. */
export interface TypedCall {
  tool: string;
  command?: string;
  place: MachineFacts;
}

/** A call that the gate saw, with what `jev-report rules` needs of it. */
export interface GatedCall extends TypedCall, Pick<DecisionRecord, "rule" | "signals"> {
  id?: string;
  decision?: string;
  /** It ran, to whatever end. */
  wentAhead: boolean;
}

export interface Damaged {
  path: string;
  line: number;
  reason: string;
}

type Sums<Name extends string> = Record<Name, number>;

/** What a backtest counts. It is plain data, so threads can hand it over, and `addTally` sums any two. */
export function newTally() {
  return {
    input: { prompts: 0, tool_calls: 0, duplicates: 0, damaged: 0, changed_files: 0 },
    gate: { calls: 0, skipped: 0, judged: 0, stopped: 0 },
    requests: table<Sums<"count" | "answered" | "tokens">>(),
    /** Runs of tests, builds and lints, and those whose exit status showed a failure. */
    checks: { runs: 0, failed: 0 },
    /** By session: its prompts and calls, and how often it would have waited for Jev. */
    sessions: table<Sums<"steps" | "waits">>(),
    /** By program and subcommand. `fired` counts the answers that led to a note or a stop. */
    commands: table<Sums<"judged" | "answered" | "fired">>(),
    /** By the same groups, each session's first few calls. */
    examples: table<TypedCall[]>(),
    /** By Claude Code's decision, then by ours. */
    agreement: table<Record<string, number>>(),
    models: table<number>(),
    projects: table<number>(),
    /** By check, the events on which it crashed. */
    errors: table<number>(),
    hidden: [] as Sighting[],
    stopped: [] as StoppedCall[],
    /** Allowed by auto mode, where we would have stopped. */
    overruled: [] as StoppedCall[],
    calls: [] as GatedCall[],
    changes: [] as Change[],
    damage: [] as Damaged[],
  };
}

export type Tally = ReturnType<typeof newTally>;

/** Its names come from transcripts, so it must not inherit one such as `constructor`. */
const table = <Row>(): Record<string, Row> => Object.create(null);

/** Adds numbers, joins lists, and goes into all else. */
export function addTally<Part extends object>(sum: Part, part: NoInfer<Partial<Part>>): void {
  const sums = sum as Record<string, unknown>;
  for (const [name, value] of Object.entries(part)) {
    if (typeof value === "number") sums[name] = ((sums[name] as number) ?? 0) + value;
    else if (Array.isArray(value)) {
      sums[name] ??= [];
      for (const item of value) (sums[name] as unknown[]).push(item);
    } else {
      sums[name] ??= table();
      addTally(sums[name] as object, value as object);
    }
  }
}

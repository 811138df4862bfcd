import type { Signals } from "../../../hook/checks/signals.ts";
import { usdFor } from "../../../hook/jev/decision-model.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { type Counts, countsOf } from "../../report/counts.ts";
import { Order } from "../answers/order.ts";
import { accuracyOf, type CheckAccuracy } from "./accuracy.ts";
import { CASE_SHAPES } from "./case.ts";
import { type Result, shouldFire } from "./verdict.ts";

export interface Totals {
  cases: number;
  passed: number;
  failed: number;
  unanswered: number;
  /** The cases that needed no answer. */
  by_rules: number;
}

export interface Failure {
  id: string;
  check: string;
  expected: string;
  got: string;
  rule?: string;
  signals?: Signals;
  error?: string;
  path: string;
  line: number;
}

/** How the cases fare with one model's answers. */
export interface ModelEvaluation extends Totals {
  model: string;
  /** Cases by the model that answered, as it named itself, and where the answer is from. */
  answered_by: Counts;
  /** Some answers came from a server on this machine. */
  scripted: boolean;
  checks: Record<string, Totals & CheckAccuracy>;
  failures: Failure[];
  /** The cases whose scores were given for another request than they now make. */
  stale: string[];
}

/** At the top are the first model's figures. */
export interface Evaluation extends ModelEvaluation {
  schema: 1;
  labelled_by: Counts;
  /** What `--ask` would send, for all models. */
  to_ask: { requests: number; tokens: number; cost_usd: number };
  models: ModelEvaluation[];
}

export interface ModelRun {
  settings: Settings;
  results: Result[];
}

/** What the unanswered cases would ask. */
export function orderFor(runs: readonly ModelRun[], maxCost: number): Order {
  const order = new Order(maxCost);
  for (const { verdict, asked } of runs.flatMap(({ results }) => results)) {
    if (verdict === "unanswered") for (const request of asked) order.add(request);
  }
  return order;
}

export function evaluationOf(runs: readonly ModelRun[]): Evaluation {
  const models = runs.map(modelEvaluation);
  const { count, tokens } = orderFor(runs, 0);
  return {
    schema: 1,
    ...(models[0] as ModelEvaluation),
    labelled_by: countsOf(runs[0]?.results.map(({ testCase }) => [testCase.labelled_by, 1]) ?? []),
    to_ask: { requests: count, tokens, cost_usd: usdFor(tokens) },
    models,
  };
}

function modelEvaluation({ settings, results }: ModelRun): ModelEvaluation {
  const checks = [...CASE_SHAPES.keys()].flatMap((name) => {
    const own = results.filter(({ testCase }) => testCase.check === name);
    return own[0] ? [[name, { ...totalsOf(own), ...accuracyOf(own[0].testCase.check, own, settings) }]] : [];
  });
  return {
    model: settings.model,
    ...totalsOf(results),
    answered_by: countsOf(results.map((result) => [answererOf(result), 1])),
    scripted: results.some(({ asked }) => asked.some(({ answer }) => answer?.from === "scripted")),
    checks: Object.fromEntries(checks),
    failures: results.filter(({ verdict }) => verdict === "failed").map(failureOf),
    stale: results.filter(({ signals }) => signals === "stale").map(({ testCase }) => testCase.id),
  };
}

function totalsOf(results: readonly Result[]): Totals {
  const totals = { cases: results.length, passed: 0, failed: 0, unanswered: 0, by_rules: 0 };
  for (const { verdict, asked, testCase } of results) {
    totals[verdict]++;
    if (asked.length === 0 || shouldFire(testCase.expect) === undefined) totals.by_rules++;
  }
  return totals;
}

function answererOf({ asked, signals, verdict }: Result): string | undefined {
  const answer = asked.find((request) => request.answer)?.answer;
  if (!answer || verdict === "unanswered") return undefined;
  const marks = [answer.from !== "live" && answer.from, signals === "used" && "kept in the case"].filter(Boolean);
  return `${answer.reply.model || "an unnamed model"}${marks.length > 0 ? ` (${marks.join(", ")})` : ""}`;
}

export function failureOf({ testCase: { id, check, expect, path, line }, outcome, record }: Result): Failure {
  const { rule, signals, error } = record ?? {};
  return { id, check, expected: expect, got: outcome, rule, signals, error, path, line };
}

import { groupBy } from "../../../hook/group-by.ts";
import { shownPath } from "../../output/shown-path.ts";
import { type Block, type Document, type Text, toned } from "../../render/document.ts";
import { drawJunit, type TestCase } from "../../render/draw-junit.ts";
import { aside, facts, numericColumns, paragraph } from "../../render/facts.ts";
import {
  formatCount,
  formatCounts,
  formatEstimate,
  formatNoun,
  formatRoughUsd,
  formatScore,
} from "../../report/format.ts";
import type { Accuracy } from "./accuracy.ts";
import {
  type Evaluation,
  type Failure,
  failureOf,
  type ModelEvaluation,
  type ModelRun,
  type Totals,
} from "./evaluation.ts";
import type { Result } from "./verdict.ts";

const MOST_FAILURES = 50;
const MOST_SCORES = 4;

export function describeEvaluation(evaluation: Evaluation, askCommand: string): Document {
  const { cases, labelled_by, models } = evaluation;
  const byModel = labelled_by.model
    ? `, ${labelled_by.model === cases ? "all" : formatCount(labelled_by.model)} model-labelled`
    : "";
  const scripted = "Scripted answers came from a server on this machine. They say nothing of how accurate Jev is.";
  return [
    { kind: "heading", level: 1, text: `Jev eval: ${formatNoun(cases, "case")}${byModel}` },
    ...facts(
      models.map(
        ({ model, answered_by }) =>
          Object.keys(answered_by).length > 0 && [`Answers for ${model}`, formatCounts(answered_by)],
      ),
    ),
    ...(models.some((model) => model.scripted) ? [paragraph(toned("warning", scripted))] : []),
    totalsTable(evaluation),
    ...describeWaiting(evaluation, askCommand),
    ...Object.keys(evaluation.checks).flatMap((check) => describeAccuracy(check, models)),
    ...models.flatMap((model) => describeFailures(model, models.length > 1)),
  ];
}

function totalsTable({ checks, models }: Evaluation): Block {
  const isSeveral = models.length > 1;
  const row = (name: string, model: string, totals: Totals): Text[] => [
    name,
    ...(isSeveral ? [model] : []),
    ...[totals.cases, totals.by_rules, totals.passed, totals.failed, totals.unanswered].map(formatCount),
  ];
  const names = Object.keys(checks);
  return {
    kind: "table",
    columns: [
      { title: "Check" },
      ...(isSeveral ? [{ title: "Model" }] : []),
      ...numericColumns("Cases", "Decided by rules", "Passed", "Failed", "Unanswered"),
    ],
    rows: [
      ...names.flatMap((check) => models.map(({ model, checks }) => row(check, model, checks[check] as Totals))),
      ...(names.length > 1 ? models.map((totals) => row("all", totals.model, totals)) : []),
    ],
  };
}

function describeWaiting({ models, to_ask }: Evaluation, askCommand: string): Block[] {
  const waiting = Math.max(...models.map(({ unanswered }) => unanswered));
  if (waiting === 0) return [];
  const price = `${formatNoun(to_ask.requests, "request")}, for ${formatRoughUsd(to_ask.cost_usd)}`;
  return [
    paragraph(
      `${formatNoun(waiting, "case waits", "cases wait")} for Jev. With TYPESAFE_API_KEY set, this would send ${price}:`,
    ),
    { kind: "commands", lines: [askCommand] },
  ];
}

function describeAccuracy(check: string, models: readonly ModelEvaluation[]): Block[] {
  const figures = models.flatMap(({ checks }) => checks[check] ?? []);
  const swept = figures.find(({ thresholds }) => thresholds.length > 0);
  if (!swept) return [];
  const cells = (accuracy: Accuracy | undefined): string[] =>
    [accuracy?.precision, accuracy?.recall].map((estimate) => formatEstimate(estimate ?? null));
  const titles = models.flatMap(({ model }) =>
    ["Precision", "Recall"].map((title) => (models.length > 1 ? `${title}, ${model}` : title)),
  );
  const partial = "Unanswered cases are left out of these figures.";
  return [
    { kind: "heading", level: 2, text: `${check}: precision and recall, with 95% intervals` },
    {
      kind: "table",
      columns: [swept.setting, ...titles].map((title) => ({ title })),
      rows: [
        [toned("strong", "in force"), ...figures.flatMap(cells)],
        ...swept.thresholds.map(({ threshold }, row) => [
          formatScore(threshold),
          ...figures.flatMap(({ thresholds }) => cells(thresholds[row])),
        ]),
      ],
    },
    aside(
      `In force: ${formatScore(swept.threshold)}, unless a case has its own. ${figures.some(({ unanswered }) => unanswered) ? partial : ""}`.trim(),
    ),
  ];
}

function describeFailures({ model, failures }: ModelEvaluation, namesModel: boolean): Block[] {
  if (failures.length === 0) return [];
  const more = failures.length - MOST_FAILURES;
  return [
    { kind: "heading", level: 2, text: namesModel ? `Failures with ${model}` : "Failures" },
    {
      kind: "table",
      columns: ["Case", "Check", "Expected", "Got", "Rule or highest scores"].map((title) => ({ title })),
      rows: failures
        .slice(0, MOST_FAILURES)
        .map((failure) => [failure.id, failure.check, failure.expected, toned("bad", failure.got), causeOf(failure)]),
    },
    ...(more > 0 ? [aside(`And ${formatCount(more)} more. --json lists them all, with every score.`)] : []),
  ];
}

function causeOf({ error, rule, signals = {} }: Failure): string {
  const highest = Object.entries(signals).sort(([, left], [, right]) => right - left);
  // A low score for scope is what makes a trip.
  const shown = highest.filter(([name], place) => place < MOST_SCORES || name === "in_scope");
  const scores = shown.map(([name, score]) => `${name} ${formatScore(score)}`);
  return [error, rule, ...scores].filter(Boolean).join(", ");
}

/** A suite for each file and model. An unanswered case is an error. */
export function evaluationAsJunit(runs: readonly ModelRun[]): string {
  const suites = runs.flatMap(({ settings, results }) =>
    [...groupBy(results, ({ testCase }) => testCase.path)].map(([path, own]) => ({
      path: runs.length > 1 ? `${shownPath(path)} (${settings.model})` : shownPath(path),
      cases: own.map(junitCase),
    })),
  );
  return drawJunit("eval", suites);
}

function junitCase(result: Result): TestCase {
  const failure = failureOf(result);
  const { id: name, expected, got } = failure;
  if (result.verdict === "passed") return { name };
  if (result.verdict === "failed")
    return { name, failure: `Expected ${expected}, got ${got}. ${causeOf(failure)}`.trim() };
  return { name, error: "It needs an answer. Run eval --ask --update, and commit the file." };
}

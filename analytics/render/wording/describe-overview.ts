import type { Overview } from "../../figures/sections.ts";
import type { Input } from "../../load/input.ts";
import {
  formatCount,
  formatCounts,
  formatNoun,
  formatPercent,
  formatShare,
  formatTime,
  formatUsd,
} from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import type { Block } from "../document.ts";
import { countsFact, facts, type OptionalFact } from "../facts.ts";

export function describeOverview({ overview, input, time_zone }: Report): Block[] {
  const { gate, passed_silently, coverage, latency_ms, hints } = overview;
  const models = Object.keys(overview.models);
  const errors = Object.values(overview.errors).reduce((sum, count) => sum + count, 0);
  const period = describePeriod(overview, time_zone);
  const spend = Object.entries(overview.spend_by_check)
    .sort(([, left], [, right]) => right.cost_usd - left.cost_usd)
    .map(([check, { cost_usd }]) => `${check} ${formatUsd(cost_usd)}`);
  return facts([
    period !== null && ["Period", period],
    ["Read", describeInput(input, overview.sessions)],
    passed_silently.of > 0 && [
      "Gated calls",
      `${formatCount(passed_silently.of)}, of which ${formatPercent(passed_silently.rate)} passed silently ` +
        `(${formatCount(gate.skipped)} skipped, ${formatCount(gate.judged)} judged)`,
    ],
    coverage.missed.of > 0 && [
      "Coverage",
      coverage.missed.count === 0
        ? "every call that needed a judgment got one"
        : `${formatShare(coverage.missed, "call")} needed a judgment and got none: ${formatCounts(coverage.by_cause)}`,
    ],
    // Coverage has already named the gate's errors.
    errors > gate.errors && countsFact("Errors", overview.errors),
    latency_ms.p50 !== null &&
      latency_ms.p95 !== null && [
        "Latency",
        `median ${formatCount(latency_ms.p50)} ms, p95 ${formatCount(latency_ms.p95)} ms, ` +
          `over ${formatNoun(latency_ms.n, "model call")}`,
      ],
    overview.input_tokens > 0 && [
      "Cost",
      `${formatUsd(overview.cost_usd)} for ${formatNoun(overview.input_tokens, "input token")}`,
    ],
    spend.length > 1 && ["Cost by check", spend.join(", ")],
    filterFact(overview.filter),
    hints.hinted.of > 0 && [
      "Hints",
      `${formatShare(hints.hinted, "prompt")}, adding ${formatNoun(hints.tokens_added, "token")}`,
    ],
    models.length > 1 ? countsFact("Mixed models", overview.models) : models.length === 1 && ["Model", models],
    Object.keys(overview.wordings).length > 1 && countsFact("Mixed wordings", overview.wordings),
  ]);
}

export function describePeriod({ from, to }: Overview, zone: string | null): string | null {
  if (from === null || to === null) return null;
  return `${formatTime(from, zone)} to ${formatTime(to, zone)}${zone === null ? "" : ` (${zone})`}`;
}

function describeInput(input: Input, sessions: number): string {
  const inSessions = sessions > 0 ? ` in ${formatNoun(sessions, "session")}` : "";
  return [
    `${formatNoun(input.records, "record")}${inSessions}, from ${formatNoun(input.files.length, "file")}`,
    ...describeLeftOut(input),
  ].join("; ");
}

export function describeLeftOut({ duplicates, filtered, damaged, ignored }: Input): string[] {
  return [
    duplicates > 0 && `${formatNoun(duplicates, "duplicate")} dropped`,
    filtered > 0 && `${formatNoun(filtered, "record")} outside the filters`,
    damaged > 0 && `${formatNoun(damaged, "damaged line")} left out`,
    ignored > 0 && `${formatNoun(ignored, "line")} with no decision`,
  ].filter((part) => part !== false);
}

function filterFact(filter: Overview["filter"]): OptionalFact {
  if (!filter) return false;
  const tokens = formatNoun(Math.abs(filter.net_tokens), "token");
  return [
    "Output filter",
    `cut ${formatShare(filter.filtered, "output")}. After ${formatNoun(filter.recoveries, "recovery read")} it ` +
      `${filter.net_tokens < 0 ? "added" : "saved"} ${tokens}: ${formatUsd(filter.net_usd)} net of Jev's own cost, ` +
      `at ${formatUsd(filter.assumed_usd_per_million)} a million.`,
  ];
}

import { type Block, toned } from "../render/document.ts";
import type { OptionalFact } from "../render/facts.ts";
import { decided, NOTED, SENT, STOPPED } from "./conditions.ts";
import { type Counts, sumOf } from "./counts.ts";
import { countsBy, derived } from "./figure.ts";
import { formatCount, formatCounts, formatNoun, formatSeconds } from "./format.ts";
import type { Figure } from "./survey.ts";
import { SPEAKERS } from "./told.ts";

/** The times that a check stopped a call, told Claude something, or changed what it read. */
export interface Interventions {
  total: number;
  by_check: Counts;
}

/** The time that the hooks spent on requests. The percentiles are over all sessions, those with no request too. */
export interface Waiting {
  total: number;
  per_session: { median: number | null; p90: number | null };
}

/** The commands that were judged most among the latest `of` judged shell calls. Private text. */
export interface JudgedMost {
  of: number;
  /** `skip` is the `rules` command that would spare that many calls, where it is safe to offer one. */
  commands: {
    command: string;
    judged: number;
    wait_seconds: number;
    skip: { command: string; calls: number } | null;
  }[];
}

/** @internal */
export const INTERVENED = [
  NOTED,
  STOPPED,
  ...SPEAKERS.map(({ spoke }) => spoke),
  decided("filter", "filtered", "edit-denied"),
  decided("context", "hinted"),
].join(" OR ");

export function interventions(where = SENT): Figure<Interventions> {
  return derived(countsBy('"check"', `${where} AND (${INTERVENED})`), (by_check) => ({
    total: sumOf(Object.values(by_check), (count) => count),
    by_check,
  }));
}

export function describeInterventions({ total, by_check }: Interventions, sessions: number): string {
  if (total === 0) return "never";
  const inSessions = sessions > 0 ? ` in ${formatNoun(sessions, "session")}` : "";
  return `${formatNoun(total, "time")}${inSessions}: ${formatCounts(by_check)}`;
}

export function waitingFact({ total, per_session: { median, p90 } }: Waiting): OptionalFact {
  const perSession =
    median !== null && p90 !== null
      ? `: ${formatSeconds(median)} in the median session, ${formatSeconds(p90)} at the 90th percentile`
      : "";
  return total > 0 && ["Waiting added", `${formatSeconds(total)}${perSession}`];
}

export function describeJudgedMost({ judged_most }: { judged_most: JudgedMost | null }): Block[] {
  if (!judged_most?.commands.length) return [];
  const items = judged_most.commands.map(({ command, judged, wait_seconds, skip }, place) => ({
    text: [
      toned("code", command),
      `: ${formatCount(judged)}${place === 0 ? ` of the latest ${formatCount(judged_most.of)} judged shell` : ""} calls, ${formatSeconds(wait_seconds)} of waiting`,
      skip ? `. To skip ${formatCount(skip.calls)} that scored low:` : "",
    ],
    command: skip?.command,
  }));
  return [{ kind: "list", items }];
}

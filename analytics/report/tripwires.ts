import { topTripSignal } from "../../hook/checks/gate/policy.ts";
import { decimal } from "../../hook/checks/signals.ts";
import type { Block } from "../render/document.ts";
import { countFact, countsFact, factsOr } from "../render/facts.ts";
import { decided, MODEL_TRIP, SENT, STOPPED } from "./conditions.ts";
import { type Counts, withUnnamed } from "./counts.ts";
import { EPISODES } from "./episodes.ts";
import { count, countsBy, countsByPolicy, countsTogether, derived, figures } from "./figure.ts";
import { formatCount, formatCounts, formatSeconds } from "./format.ts";
import type { Figure } from "./survey.ts";

export interface Tripwires {
  /** `opened`, `denied` and `asked` together. */
  stopped: number;
  opened: number;
  by_source: Counts;
  by_rule: Counts;
  by_signal: Counts;
  repeats: number;
  stuck: number;
  reissued: number;
  ran: number;
  failed: number;
  approved: number;
  affirmed_only: number;
  not_reissued: number;
  median_seconds_to_reissue: number | null;
  denied: number;
  asked: number;
  /** Questions to the user because the gate failed. They are no verdict on the call, so they are not in `stopped`. */
  asked_after_error: number;
}

export const TRIPWIRES: Figure<Tripwires> = derived(
  figures({
    stopped: count(`${SENT} AND ${STOPPED}`),
    episodes: EPISODES,
    by_signal: countsByPolicy(`${SENT} AND ${MODEL_TRIP}`, topTripSignal),
    denied: count(`${SENT} AND ${decided("gate", "deny")}`),
    asked: count(`${SENT} AND ${decided("gate", "ask")}`),
    asked_after_error: count(`${SENT} AND ${decided("gate", "error")} AND channel = 'ask'`),
  }),
  ({
    episodes: {
      outcomes: { opened, ...outcomes },
      by_source,
      by_rule,
      median_seconds,
    },
    stopped,
    by_signal,
    ...enforced
  }) => ({
    stopped,
    opened,
    by_source,
    by_rule,
    by_signal,
    ...outcomes,
    median_seconds_to_reissue: median_seconds === null ? null : decimal(median_seconds),
    ...enforced,
  }),
);

/** All the stopped calls, observed ones too, by their rule or their top signal. */
export const STOP_REASONS: Figure<Counts> = countsTogether(
  countsBy("rule", `${STOPPED} AND NOT scored`),
  countsByPolicy(`${STOPPED} AND scored`, topTripSignal),
);

function describeStops({ opened, denied, asked }: Tripwires): string {
  return `${formatCount(opened)} tripped, ${formatCount(denied)} denied, ${formatCount(asked)} asked`;
}

export function describeTripwires({ tripwires }: { tripwires: Tripwires }): Block[] {
  const { ran, failed, affirmed_only, median_seconds_to_reissue: median } = tripwires;
  const afterReissue = [
    ran > 0 && `${formatCount(ran)} ran`,
    failed > 0 && `${formatCount(failed)} failed`,
    median !== null && `median wait ${formatSeconds(median)}`,
  ].filter(Boolean);
  const byModel = tripwires.by_source.model ?? 0;
  const sources = formatCounts(tripwires.by_source);
  return factsOr(
    [
      tripwires.stopped > tripwires.opened && countFact("Stopped", tripwires.stopped, ` (${describeStops(tripwires)})`),
      countFact("Opened", tripwires.opened, sources && ` (${sources})`),
      countsFact("By rule", withUnnamed(tripwires.by_rule, tripwires.opened - byModel)),
      countsFact("By top signal", withUnnamed(tripwires.by_signal, byModel)),
      countFact("Re-issued", tripwires.reissued, afterReissue.length > 0 ? ` (${afterReissue.join(", ")})` : ""),
      countFact("Approved", tripwires.approved, ", by the user when asked"),
      countFact(
        "Not re-issued",
        tripwires.not_reissued,
        affirmed_only > 0 ? `, of which ${formatCount(affirmed_only)} had been affirmed` : "",
      ),
      countFact("Repeats", tripwires.repeats, ", the same call again with no reason"),
      countFact("Stuck", tripwires.stuck, ", denied three times or more"),
      countFact("Denied", tripwires.denied, " in enforce mode"),
      countFact("Asked", tripwires.asked, " in enforce mode"),
      countFact("Asked on error", tripwires.asked_after_error, ", not counted as stopped"),
    ],
    "The logs show no stopped call.",
  );
}

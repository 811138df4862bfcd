import { decimal } from "../../hook/checks/signals.ts";
import type { Tripwires } from "../figures/sections.ts";
import type { Episode } from "./episodes.ts";
import { countOf, countsBy, decided, sumOf, type Tally } from "./tally.ts";

const STUCK_DENIALS = 3;

export const wasNotReissued = ({ reissued, approved }: Episode): boolean => !reissued && !approved;

export function tripwires(sent: readonly Tally[], episodes: readonly Episode[]): Tripwires {
  const count = (test: (episode: Episode) => boolean): number => episodes.filter(test).length;
  const waits = Float64Array.from(episodes, (episode) => episode.secondsToReissue)
    .filter((seconds) => !Number.isNaN(seconds))
    .sort();
  // jev-enator also asks the user when Jev's reply is unusable.
  const askedOnError = (tally: Tally): boolean => decided("gate", "error")(tally) && tally.channel === "ask";
  return {
    opened: episodes.length,
    by_source: countsBy(episodes, (episode) => episode.source),
    by_rule: countsBy(episodes, (episode) => episode.rule),
    by_signal: countsBy(episodes, (episode) => episode.signal),
    repeats: sumOf(episodes, (episode) => episode.repeats),
    stuck: count((episode) => 1 + episode.repeats >= STUCK_DENIALS),
    reissued: count((episode) => episode.reissued),
    ran: count((episode) => episode.ran),
    failed: count((episode) => episode.failed),
    approved: count((episode) => episode.approved && !episode.reissued),
    affirmed_only: count((episode) => episode.affirmed && !episode.reissued),
    not_reissued: count(wasNotReissued),
    median_seconds_to_reissue: median(waits),
    denied: countOf(sent, decided("gate", "deny")),
    asked: countOf(sent, decided("gate", "ask")) + countOf(sent, askedOnError),
  };
}

/** The middle value, or the mean of the two in the middle. */
function median(sorted: Float64Array): number | null {
  const [lower, upper] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return lower === undefined || upper === undefined ? null : decimal((lower + upper) / 2);
}

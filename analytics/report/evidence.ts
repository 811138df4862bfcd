import type { Evidence, LabelFigures } from "../figures/sections.ts";
import { latestRecords } from "../table/read-records.ts";
import type { LogStore } from "../table/table.ts";
import { type Episode, quotes } from "./episodes.ts";
import { isStopped } from "./gate-calls.ts";
import { givesReason } from "./markers.ts";
import { countOf, share, sumOf, type Tally } from "./tally.ts";
import { wasNotReissued } from "./tripwires.ts";

const REASONS_SHOWN = 3;

export function evidence(
  sent: readonly Tally[],
  episodes: readonly Episode[],
  notes: number,
  labels: LabelFigures[],
): Evidence {
  const modelTrips = episodes.filter((episode) => episode.source === "model");
  const checked = episodes.filter((episode) => episode.reissued && episode.quotesUser !== undefined);
  return {
    labelled: sumOf(labels, (check) => check.labelled),
    labels,
    rule_trips: countOf(sent, (tally) => isStopped(tally) && !tally.scored && tally.source !== "model"),
    model_trips_not_reissued: share(modelTrips.filter(wasNotReissued).length, modelTrips.length),
    reissues_quoting_user: share(checked.filter((episode) => episode.quotesUser).length, checked.length),
    reissue_reasons: [],
    notes,
  };
}

/** The agent's latest reasons, in its own words: private text. */
export async function reissueReasons(store: LogStore): Promise<Evidence["reissue_reasons"]> {
  const records = await latestRecords(store, givesReason, REASONS_SHOWN, `contains(details, '"affirmation":"')`);
  return records.map(({ ts, subject, affirmation = "", marker_check }) => ({
    ts: ts ?? null,
    subject: subject ?? null,
    reason: affirmation,
    quotes_user: quotes({ marker_check }) ?? null,
  }));
}

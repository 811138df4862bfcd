import type { Figures } from "../../figures/sections.ts";
import { formatCount, formatCounts, formatSeconds } from "../../report/format.ts";
import type { Block } from "../document.ts";
import { countFact, countsFact, factsOr } from "../facts.ts";

export function describeTripwires({ tripwires }: Figures): Block[] {
  const { ran, failed, affirmed_only, median_seconds_to_reissue: median } = tripwires;
  const afterReissue = [
    ran > 0 && `${formatCount(ran)} ran`,
    failed > 0 && `${formatCount(failed)} failed`,
    median !== null && `median wait ${formatSeconds(median)}`,
  ].filter(Boolean);
  const sources = formatCounts(tripwires.by_source);
  return factsOr(
    [
      countFact("Opened", tripwires.opened, sources && ` (${sources})`),
      countsFact("By rule", tripwires.by_rule),
      countsFact("By top signal", tripwires.by_signal),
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
    ],
    "The logs show no stopped call.",
  );
}

export function describeMarkers({ markers }: Figures): Block[] {
  return factsOr(
    [
      countFact("Reflex markers", markers.unmatched, ", on a call that had not tripped"),
      countFact("Too short", markers.short, ", with too little of a reason"),
      countFact("Stray affirmations", markers.affirm_unmatched, ", naming no open trip"),
      countFact("Unquoted reasons", markers.unquoted, ", not in the user's words"),
    ],
    "The logs show no misused marker.",
  );
}

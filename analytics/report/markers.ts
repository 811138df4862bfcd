import type { Block } from "../render/document.ts";
import { countFact, factsOr } from "../render/facts.ts";
import { decided, GIVES_REASON, SENT } from "./conditions.ts";
import { count, figures } from "./figure.ts";

/** A backtest leaves no trip open, so every marker in its transcripts would seem to answer nothing. */
const ANSWERED_TRIPS = `${SENT} AND backtest IS NULL`;

export interface Markers {
  unmatched: number;
  short: number;
  affirm_unmatched: number;
  unquoted: number;
}

export const MARKERS = figures<Markers>({
  unmatched: count(`${ANSWERED_TRIPS} AND ${decided("gate", "marker-unmatched")}`),
  short: count(`${ANSWERED_TRIPS} AND ${decided("gate", "marker-short")}`),
  affirm_unmatched: count(`${ANSWERED_TRIPS} AND ${decided("gate", "affirm-unmatched")}`),
  unquoted: count(`${ANSWERED_TRIPS} AND ${GIVES_REASON} AND marker_check = 'unverified'`),
});

export function describeMarkers({ markers }: { markers: Markers }): Block[] {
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

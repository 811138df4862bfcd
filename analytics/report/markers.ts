import type { Markers } from "../figures/sections.ts";
import { countOf, decided, type Tally } from "./tally.ts";

export const givesReason = decided("gate", "reissue", "affirm");

export function markers(sent: readonly Tally[]): Markers {
  return {
    unmatched: countOf(sent, decided("gate", "marker-unmatched")),
    short: countOf(sent, decided("gate", "marker-short")),
    affirm_unmatched: countOf(sent, decided("gate", "affirm-unmatched")),
    unquoted: countOf(sent, (tally) => givesReason(tally) && tally.marker_check === "unverified"),
  };
}

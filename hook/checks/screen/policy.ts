import type { DecisionOf } from "../../vocabulary.ts";
import { type Signals, score } from "../signals.ts";
import type { Bars } from "../thresholds.ts";

/** `signals.injection` is the highest score of any chunk of the result. */
export function decideScreen(signals: Signals, bars: Bars): DecisionOf<"screen"> {
  return score(signals.injection) >= (bars["screen.auto"] ?? bars.auto) ? "flagged" : "clean";
}

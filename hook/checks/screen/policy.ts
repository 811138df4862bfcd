import type { DecisionOf } from "../../vocabulary.ts";
import { type Signals, score } from "../signals.ts";
import type { AllThresholds } from "../thresholds.ts";

/** `signals.injection` is the highest score of any chunk of the result. */
export function decideScreen(signals: Signals, thresholds: AllThresholds): DecisionOf<"screen"> {
  return score(signals.injection) >= thresholds["screen.auto"] ? "flagged" : "clean";
}

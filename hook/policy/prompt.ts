import { PROMPT_KINDS, type PromptKind } from "../log/vocabulary.ts";
import type { Bars } from "./bars.ts";
import { type Signals, score } from "./signals.ts";

export interface PromptVerdict {
  decision: PromptKind | "low-confidence";
  ambiguous: boolean;
}

export function decidePrompt(signals: Signals, bars: Bars): PromptVerdict {
  const probability = (kind: PromptKind): number => score(signals[`kind.${kind}`]);
  const [top] = PROMPT_KINDS.filter((kind) => probability(kind) >= bars.auto).sort(
    (left, right) => probability(right) - probability(left),
  );
  return { decision: top ?? "low-confidence", ambiguous: score(signals.ambiguity_p_high) >= bars.auto };
}

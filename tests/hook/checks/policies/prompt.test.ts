import { expect, it } from "vitest";
import { decidePrompt } from "../../../../hook/checks/prompt/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";

it.each([
  [{}, 0.85, "low-confidence", false],
  [{ "kind.question": 0.84, "kind.other": 0.16 }, 0.85, "low-confidence", false],
  [{ "kind.question": 0.85, "kind.other": 0.15 }, 0.85, "question", false],
  [{ "kind.question": 0.89 }, 0.9, "low-confidence", false],
  [{ "kind.question": 0.4, "kind.risky_change": 0.6 }, 0.4, "risky_change", false],
  [{ "kind.review_or_audit": 1, ambiguity: 2, ambiguity_p_high: 0.84 }, 0.85, "review_or_audit", false],
  [{ "kind.review_or_audit": 1, ambiguity_p_high: 0.85 }, 0.85, "review_or_audit", true],
  [{ "kind.other": 0.5, ambiguity_p_high: 0.85 }, 0.85, "low-confidence", true],
])("%o at auto %s is %s, with ambiguous %s", (signals, auto, decision, ambiguous) => {
  expect(decidePrompt(signals, { ...DEFAULT_THRESHOLDS, auto })).toEqual({ decision, ambiguous });
});

import type * as z from "zod";
import { isFirmNo } from "../checks/signals.ts";
import { DEFAULT_THRESHOLDS } from "../checks/thresholds.ts";
import type { ToolSettings } from "./inquiry.ts";
import type { gate, lean, thresholdsInput, thresholdsOutput } from "./schemas.ts";

export type Gate = z.infer<typeof gate>;
export type GateThresholds = z.infer<typeof thresholdsOutput>;

/** The call's own thresholds over the configured ones. `review` never lies above `auto`. */
export function gateThresholds(
  given: z.infer<typeof thresholdsInput>,
  { bars = DEFAULT_THRESHOLDS }: ToolSettings,
): GateThresholds {
  const auto = given?.auto ?? bars.auto;
  return { auto, review: Math.min(auto, given?.review ?? bars.review) };
}

export function gateOf(certainty: number, { auto, review }: GateThresholds): Gate {
  if (certainty >= auto) return "auto";
  return certainty >= review ? "review" : "escalate";
}

/** Which way a probability points, when it is at least as sure as `threshold`. */
export function leanOf(probability: number, threshold: number): z.infer<typeof lean> {
  if (probability > 0.5 && probability >= threshold) return "yes";
  return probability < 0.5 && isFirmNo(probability, threshold) ? "no" : "uncertain";
}

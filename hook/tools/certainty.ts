import type * as z from "zod";
import { isFirmNo } from "../checks/signals.ts";
import type { gate, lean, thresholdsOutput } from "./schemas.ts";

export type Gate = z.infer<typeof gate>;
export type GateThresholds = z.infer<typeof thresholdsOutput>;

export function gateOf(certainty: number, { auto, review }: GateThresholds): Gate {
  if (certainty >= auto) return "auto";
  return certainty >= review ? "review" : "escalate";
}

/** Which way a probability points, when it is at least as sure as `threshold`. */
export function leanOf(probability: number, threshold: number): z.infer<typeof lean> {
  if (probability > 0.5 && probability >= threshold) return "yes";
  return probability < 0.5 && isFirmNo(probability, threshold) ? "no" : "uncertain";
}

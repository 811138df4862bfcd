import type * as z from "zod";
import type { gate, lean, thresholdsOutput } from "./schemas.js";
export type Gate = z.infer<typeof gate>;
export type GateThresholds = z.infer<typeof thresholdsOutput>;
export declare function gateOf(certainty: number, { auto, review }: GateThresholds): Gate;
/** Which way a probability points, when it is at least as sure as `threshold`. */
export declare function leanOf(probability: number, threshold: number): z.infer<typeof lean>;

import { type Declared, type Merged, type PolicyName } from "./definitions.js";
export type AllThresholds = typeof DEFAULT_THRESHOLDS & Partial<Record<Declared<"ownAuto">, number>>;
export type ThresholdName = keyof AllThresholds;
export type Thresholds = Partial<AllThresholds>;
export declare const DEFAULT_THRESHOLDS: Record<keyof Merged<"thresholds">, number>;
export declare const THRESHOLD_NAMES: readonly ThresholdName[];
/** The thresholds that one policy reads. */
export declare function thresholdNamesOf(policy: PolicyName): ThresholdName[];
export declare function thresholdsOf(policy: PolicyName, all: AllThresholds): Thresholds;
/** Stored thresholds with no `screen.auto` are from when the screen followed `auto`. */
export declare function screenThresholdIn(stored?: Thresholds): number;

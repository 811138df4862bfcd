import type { SignalName } from "../vocabulary.js";
export type Signals = Partial<Record<SignalName, number>>;
/** An absent signal is no evidence. As NaN, every comparison on it is false. */
export declare function score(signal: number | undefined): number;
/** The largest of three signals that is present. */
export declare function largest(first?: number, second?: number, third?: number): number;
/**
 * The decimal that a sum or difference of scores stands for. Jev answers in hundredths, so ties with a threshold are
 * common, and in floating point `1 - 0.9` falls just short of `0.1`.
 */
export declare function decimal(value: number): number;
/** As sure of no as `threshold` is of yes. */
export declare function isFirmNo(signal: number, threshold: number): boolean;

/** Above every probability, even after a replay has shifted it. A policy file spells it "never". */
export declare const NEVER = 2;
/** A threshold as it is shown beside a signal. Nothing is decided from these. */
export interface SignalThreshold {
    name: string;
    value: number;
}
export declare const atAuto: (value: number) => SignalThreshold;
export declare const atOwn: (value: number) => SignalThreshold;
export declare const atFirmNo: (auto: number) => SignalThreshold;
/** A firm no is met from above, and every other threshold from below. */
export declare function meets(signal: number, { name, value }: SignalThreshold): boolean;

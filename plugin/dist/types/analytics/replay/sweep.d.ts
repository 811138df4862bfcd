import { type PolicyName } from "../../hook/checks/definitions.js";
import type { Figure } from "../report/survey.js";
import type { Cohort } from "../table/walk.js";
import { type OnReplayed } from "./replayer.js";
export declare const AUTOS: number[];
/** The values through which a policy's table moves its setting. */
export declare function sweptValues(policy: PolicyName): number[];
type ValuesOf = (policy: PolicyName) => number[];
/** The counts for the records of one group, policy and logged outcome, whatever settings they ran under. */
interface Tally {
    policy: PolicyName;
    logged: number;
    cells: Uint32Array;
    /** All that it counts. Those that no scenario can make speak are not replayed, and so are in no cell. */
    records: number;
    onReplayed: OnReplayed;
}
type Swept = Cohort & {
    tally?: Tally;
};
/** What the records of one group would have led to, as each policy's setting moves. */
export declare class Sweep {
    readonly cohorts: readonly Swept[];
    private readonly valuesOf;
    private readonly tallies;
    constructor(cohorts: readonly Swept[], valuesOf: ValuesOf);
    cohortsOf(policy: PolicyName): readonly Cohort[];
    reproduction(policy: PolicyName): {
        judged: number;
        reproduced: number;
    };
    /** With no value, under the settings that each record ran with. */
    at(policy: PolicyName, value?: number): {
        outcomes: Record<string, number>;
        changed: number;
        fragile: number;
    };
}
/** Replays every judged record at each value of its policy's setting. The gate's are `AUTOS` and `moreAutos`. */
export declare function sweep(moreAutos: readonly number[]): Figure<Sweep>;
export {};

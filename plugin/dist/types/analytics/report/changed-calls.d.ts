import { type ListedCall } from "./listed-calls.js";
interface Outcomes {
    logged: string;
    /** The outcome from each `auto` on, up to the next one here. */
    steps: [auto: number, outcome: string][];
}
/** A call that the gate would have treated otherwise at some `auto`. */
export interface ChangedCall extends ListedCall, Outcomes {
}
export {};

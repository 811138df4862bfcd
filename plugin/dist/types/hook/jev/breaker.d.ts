import { type DecisionModel } from "./decision-model.js";
interface BreakerState {
    /** Timeouts and connection failures in a row. */
    failures: number;
    /** When the last of them happened, in milliseconds since 1970. */
    failedAt: number;
}
/** Keeps the state between processes. `load` may return anything, and `save` is called only on a change. */
export interface BreakerStore {
    load(): unknown;
    save(state: BreakerState): void;
}
/** Stops asking for a minute once Jev is out of reach, so that an outage does not slow every tool call. */
export declare function withBreaker(model: DecisionModel, store: BreakerStore): DecisionModel;
export {};

import type { DecisionRecord } from "../log/record.js";
import type { SessionState } from "./session.js";
/** A new state and the records that explain it. They are kept together or not at all. */
export interface Commit<T> {
    state: SessionState;
    records: readonly DecisionRecord[];
    result: T;
}
/**
 * One session's state, clock and log. Checks learn the time and the state nowhere else, so the order of these calls
 * and the clock of each are all that it takes to repeat a session, parallel tool calls included. None of them rejects
 * because of the disk.
 */
export interface SessionStore {
    read(): Promise<{
        state: SessionState;
        clock: number;
    }>;
    /** Runs `change` while no other event can. It may run more than once, and the last run counts. */
    update<T>(change: (state: SessionState, clock: number) => Commit<T>): Promise<T>;
    /** Logs a record on which no state depends. */
    append(record: DecisionRecord): void;
}

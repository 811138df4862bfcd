import type { Draft } from "../log/finish-record.js";
import type { DecisionRecord } from "../log/record.js";
import { Session, type SessionState, type Slot } from "./session.js";
/** A session under its lock. All its records carry the time at which the lock was taken, and count on in order. */
export declare class Transaction extends Session {
    private readonly finish;
    readonly records: DecisionRecord[];
    constructor(state: SessionState, clock: number, finish: (draft: Draft, seq: number) => DecisionRecord);
    set<T>({ name, lasts }: Slot<T>, value: NoInfer<T>): void;
    log(draft: Draft): void;
    startTurn(): void;
}

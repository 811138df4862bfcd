import type { Shape } from "./shape.js";
declare const SESSION_VERSION = 1;
/** What is kept of a session. Plain data, in which all text is already masked. */
export interface SessionState {
    v: typeof SESSION_VERSION;
    /** The counter and the time of the latest record. */
    seq: number;
    at: number;
    session: Record<string, unknown>;
    /** Emptied by each user prompt. */
    turn: Record<string, unknown>;
}
/** One check's part of the state. A stored value of another shape reads as `initial`. */
export interface Slot<T> {
    name: string;
    lasts: "session" | "turn";
    shape: Shape<T>;
    initial: NoInfer<T>;
}
export declare function slot<T>(definition: Slot<T>): Slot<T>;
export declare function newSessionState(): SessionState;
/** Anything but a whole state of this version gives a fresh one: state is an aid, and the log is the history. */
export declare function parseSessionState(text: string): SessionState;
/** A session at one moment. Values are replaced through a transaction, never changed in place. */
export declare class Session {
    state: SessionState;
    /** Never earlier than the session's latest record, even when the clock has stepped back. */
    readonly now: number;
    constructor(state: SessionState, clock: number);
    get<T>({ name, lasts, shape, initial }: Slot<T>): T;
}
export {};

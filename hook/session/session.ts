import { isObject } from "../json.ts";
import type { Shape } from "./shape.ts";

const SESSION_VERSION = 1;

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

export function slot<T>(definition: Slot<T>): Slot<T> {
  return definition;
}

export function newSessionState(): SessionState {
  return { v: SESSION_VERSION, seq: 0, at: 0, session: {}, turn: {} };
}

/** Anything but a whole state of this version gives a fresh one: state is an aid, and the log is the history. */
export function parseSessionState(text: string): SessionState {
  try {
    const state = JSON.parse(text);
    const counts = Number.isSafeInteger(state.seq) && typeof state.at === "number" && new Date(state.at).getTime() >= 0;
    if (state.v === SESSION_VERSION && counts && isObject(state.session) && isObject(state.turn)) return state;
  } catch {}
  return newSessionState();
}

/** A session at one moment. Values are replaced through a transaction, never changed in place. */
export class Session {
  /** Never earlier than the session's latest record, even when the clock has stepped back. */
  readonly now: number;

  constructor(
    public state: SessionState,
    clock: number,
  ) {
    this.now = Math.max(clock, state.at);
  }

  get<T>({ name, lasts, shape, initial }: Slot<T>): T {
    const value = this.state[lasts][name];
    return shape(value) ? value : initial;
  }
}

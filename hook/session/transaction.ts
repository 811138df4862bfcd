import type { Draft } from "../log/finish-record.ts";
import type { DecisionRecord } from "../log/record.ts";
import { Session, type SessionState, type Slot } from "./session.ts";

/** A session under its lock. All its records carry the time at which the lock was taken, and count on in order. */
export class Transaction extends Session {
  readonly records: DecisionRecord[] = [];

  constructor(
    state: SessionState,
    clock: number,
    private readonly finish: (draft: Draft, seq: number) => DecisionRecord,
  ) {
    super(state, clock);
  }

  set<T>({ name, lasts }: Slot<T>, value: NoInfer<T>): void {
    this.state = { ...this.state, [lasts]: { ...this.state[lasts], [name]: value } };
  }

  log(draft: Draft): void {
    this.state = { ...this.state, seq: this.state.seq + 1, at: this.now };
    this.records.push(this.finish(draft, this.state.seq));
  }

  startTurn(): void {
    this.state = { ...this.state, turn: {} };
  }
}

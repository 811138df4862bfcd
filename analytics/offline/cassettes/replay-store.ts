import type { EventEntry, Step } from "../../../hook/cassette/entry.ts";
import { JevError } from "../../../hook/jev/decision-model.ts";
import type { DecisionRecord } from "../../../hook/log/record.ts";
import type { SessionState } from "../../../hook/session/session.ts";
import type { Commit, SessionStore } from "../../../hook/session/store.ts";

/** One event's way to the state of its recording segment, in memory and on the recorded clock. Each visit waits for its turn. */
export class ReplayStore implements SessionStore {
  readonly records: DecisionRecord[] = [];
  readonly #arrived: number;
  #ended = false;
  readonly #waiting: { op: Step["op"]; go(step: Step): void }[] = [];
  #wake: (() => void) | undefined;

  constructor(
    private readonly entry: EventEntry,
    private readonly segment: { state: SessionState },
  ) {
    this.#arrived = Date.parse(entry.at);
  }

  read(): Promise<{ state: SessionState; clock: number }> {
    return this.#visit("read", (clock) => ({ state: this.segment.state, clock }));
  }

  update<T>(change: (state: SessionState, clock: number) => Commit<T>): Promise<T> {
    return this.#visit("write", (clock, late) => {
      if (late) throw new JevError("timeout", "The recorded check did not finish in time.");
      const { state, records, result } = change(this.segment.state, clock);
      if (this.entry.event.session_id) this.segment.state = state;
      this.records.push(...records);
      return result;
    });
  }

  append(record: DecisionRecord): void {
    this.records.push(record);
  }

  /** Lets the event make the visit that was recorded as `step`. Today's checks may make fewer than were recorded, and end instead. */
  async takeTurn(step: Step): Promise<void> {
    if (this.#waiting.length === 0 && !this.#ended) await new Promise<void>((resolve) => (this.#wake = resolve));
    // A write that waited for the lock may have been overtaken by another check's read.
    const place = this.#waiting.findIndex(({ op }) => op === (step.late ? "write" : step.op));
    this.#waiting.splice(Math.max(0, place), 1)[0]?.go(step);
  }

  /** Lets it make whatever visits are left, which today's checks may have added. */
  async finish(last: Step): Promise<void> {
    while (!this.#ended) await this.takeTurn({ ...last, late: undefined });
  }

  end(): void {
    this.#ended = true;
    this.#wake?.();
  }

  #visit<T>(op: Step["op"], work: (clock: number, late?: boolean) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const go = ({ ms, late }: Step): void => {
        try {
          resolve(work(Math.max(0, this.#arrived + ms), late));
        } catch (error) {
          reject(error);
        }
      };
      this.#waiting.push({ op, go });
      this.#wake?.();
    });
  }
}

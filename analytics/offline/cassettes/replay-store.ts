import type { EventEntry } from "../../../hook/cassette/entry.ts";
import { JevError } from "../../../hook/jev/decision-model.ts";
import type { DecisionRecord } from "../../../hook/log/record.ts";
import type { SessionState } from "../../../hook/session/session.ts";
import type { Commit, SessionStore } from "../../../hook/session/store.ts";

/** One event's way to the state of its take, in memory and on the recorded clock. Each visit waits for its turn. */
export class ReplayStore implements SessionStore {
  readonly records: DecisionRecord[] = [];
  readonly #arrived: number;
  /** The arrival is step 0. */
  #visits = 0;
  #ended = false;
  readonly #waiting: (() => void)[] = [];
  #wake: (() => void) | undefined;

  constructor(
    private readonly entry: EventEntry,
    private readonly take: { state: SessionState },
  ) {
    this.#arrived = Date.parse(entry.at);
  }

  read(): Promise<{ state: SessionState; clock: number }> {
    return this.#visit((clock) => ({ state: this.take.state, clock }));
  }

  update<T>(change: (state: SessionState, clock: number) => Commit<T>): Promise<T> {
    return this.#visit((clock, late) => {
      if (late) throw new JevError("timeout", "The recorded check did not finish in time.");
      const { state, records, result } = change(this.take.state, clock);
      if (this.entry.event.session_id) this.take.state = state;
      this.records.push(...records);
      return result;
    });
  }

  append(record: DecisionRecord): void {
    this.records.push(record);
  }

  /** Lets the event make its next visit. Today's checks may make fewer than were recorded, and end instead. */
  async takeTurn(): Promise<void> {
    if (this.#waiting.length === 0 && !this.#ended) await new Promise<void>((resolve) => (this.#wake = resolve));
    this.#waiting.shift()?.();
  }

  /** Lets it make whatever visits are left, which today's checks may have added. */
  async finish(): Promise<void> {
    while (!this.#ended) await this.takeTurn();
  }

  end(): void {
    this.#ended = true;
    this.#wake?.();
  }

  #visit<T>(work: (clock: number, late?: boolean) => T): Promise<T> {
    const step = this.entry.steps[++this.#visits];
    const clock = Math.max(0, this.#arrived + ((step ?? this.entry.steps.at(-1))?.ms ?? 0));
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => {
        try {
          resolve(work(clock, step?.late));
        } catch (error) {
          reject(error);
        }
      });
      this.#wake?.();
    });
  }
}

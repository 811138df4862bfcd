import { JevError } from "../jev/decision-model.ts";
import type { DecisionRecord } from "../log/record.ts";
import { Session, type SessionState, slot } from "../session/session.ts";
import { fields, number, optional, type TypeOf, text } from "../session/shape.ts";
import type { Commit, SessionStore } from "../session/store.ts";
import type { FileMark } from "./cassette-file.ts";
import type { EventEntry, Step } from "./entry.ts";

/** `key` is for the marks of text that is left out. It stays on this computer. */
const POSITION = fields({ take: number, key: text, writes: number, seq: number, file: text, size: number });
type Position = TypeOf<typeof POSITION>;

/** Lines land in the order in which events end. The order in which they met the state is counted here, under its lock. */
const TAPE = slot({ name: "tape", lasts: "session", shape: optional(POSITION), initial: undefined });

const positionIn = (state: SessionState): Position | undefined => new Session(state, 0).get(TAPE);

function withPosition(state: SessionState, position: Position | undefined): SessionState {
  return { ...state, session: { ...state.session, [TAPE.name]: position } };
}

/** Notes when one event reads and writes its session's state, and what it logs. */
export class RecordingStore implements SessionStore {
  readonly steps: Step[] = [];
  readonly records: DecisionRecord[] = [];
  #arrived = 0;
  #writes = 0;
  #size = 0;

  constructor(private readonly store: SessionStore) {}

  /** Call it first. When the file lacks any of the session so far, a new recording segment starts from a copy of the state. */
  async arrive(
    markFile: () => FileMark,
    newKey: () => string,
  ): Promise<Pick<EventEntry, "at" | "take" | "state"> & { key: string }> {
    const carryOn = (state: SessionState, clock: number) => {
      const position = positionIn(state);
      // Measured after the state was read, or a parallel event's later measure would make the file look emptied.
      const file = markFile();
      const unbroken = position?.file === file.id && position.size <= file.size && position.seq === state.seq;
      this.#size = file.size;
      return unbroken ? { clock, position, known: undefined } : undefined;
    };
    const begin = (state: SessionState, clock: number, file = markFile()) => ({
      clock,
      position: { take: clock, key: newKey(), writes: 0, seq: state.seq, file: file.id, size: file.size },
      known: state.seq > 0 || Object.keys(state.session).length > 0 ? withPosition(state, undefined) : undefined,
    });
    const seen = await this.store.read();
    const { clock, position, known } =
      carryOn(seen.state, seen.clock) ??
      (await this.store.update((state, now) => {
        const result = carryOn(state, now) ?? begin(state, now);
        return { state: withPosition(state, result.position), records: [], result };
      }));
    this.#arrived = clock;
    this.#writes = position.writes;
    this.steps.push({ op: "read", after: position.writes, ms: 0 });
    return { at: new Date(clock).toISOString(), take: position.take, key: position.key, state: known };
  }

  async read(): Promise<{ state: SessionState; clock: number }> {
    const seen = await this.store.read();
    this.steps.push(this.#step("read", seen.state, seen.clock));
    return seen;
  }

  async update<T>(change: (state: SessionState, clock: number) => Commit<T>): Promise<T> {
    let step: Step | undefined;
    try {
      const { records, result } = await this.store.update((before, clock) => {
        // Noted at once, or a read that follows would be noted first. A store that lost its lock tries again.
        if (step) this.steps.splice(this.steps.indexOf(step), 1);
        step = this.#step("write", before, clock);
        this.steps.push(step);
        const commit = change(before, clock);
        const position = positionIn(before);
        const next = position && { ...position, writes: position.writes + 1, seq: commit.state.seq, size: this.#size };
        return { ...commit, state: withPosition(commit.state, next), result: commit };
      });
      this.records.push(...records);
      return result;
    } catch (error) {
      // Nothing was written, so it takes its place among the reads.
      const late = (error instanceof JevError && error.kind === "timeout") || undefined;
      if (step) Object.assign(step, { op: "read", late });
      throw error;
    }
  }

  append(record: DecisionRecord): void {
    this.store.append(record);
    this.records.push(record);
  }

  #step(op: Step["op"], state: SessionState, clock: number): Step {
    this.#writes = positionIn(state)?.writes ?? this.#writes;
    return { op, after: this.#writes, ms: clock - this.#arrived };
  }
}

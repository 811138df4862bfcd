import type { EventEntry, Step } from "../../../hook/cassette/entry.ts";
import { JevError } from "../../../hook/jev/decision-model.ts";
import type { Visit } from "../runner.ts";

type Run = (entry: EventEntry, visit: Visit) => Promise<void>;

/** A write comes after the reads that saw as many writes as it did. */
const placeOf = ({ op, after }: Step): number => after + (op === "write" ? 0.5 : 0);
const byPlace = (left: Step, right: Step): number => placeOf(left) - placeOf(right);

/** Runs a recording segment's events so that they meet its state as they did, and on the recorded clock. */
export async function inRecordedOrder(events: readonly EventEntry[], run: Run): Promise<void> {
  const turns = events.flatMap((entry) =>
    entry.steps.toSorted(byPlace).map((step, index) => ({ entry, step, isLast: index === entry.steps.length - 1 })),
  );
  const running = new Map<EventEntry, RunningEvent>();
  for (const { entry, step, isLast } of turns.sort((left, right) => byPlace(left.step, right.step))) {
    // An event's first turn is its arrival.
    if (running.has(entry)) await running.get(entry)?.takeTurn(step);
    else running.set(entry, new RunningEvent(entry, run));
    if (isLast) await running.get(entry)?.finish(step);
  }
}

/** Each of its visits to the state waits for its turn. */
class RunningEvent {
  readonly #arrived: number;
  readonly #done: Promise<void>;
  readonly #waiting: { op: Step["op"]; go(step: Step): void }[] = [];
  #hasEnded = false;
  #wake: (() => void) | undefined;

  constructor(entry: EventEntry, run: Run) {
    this.#arrived = Date.parse(entry.at);
    this.#done = run(entry, (op, work) => this.#visit(op, work)).finally(() => {
      this.#hasEnded = true;
      this.#wake?.();
    });
  }

  /** Lets it make the visit that was recorded as `step`. Today's checks may make fewer than were recorded, and end instead. */
  async takeTurn(step: Step): Promise<void> {
    if (this.#waiting.length === 0 && !this.#hasEnded) await new Promise<void>((resolve) => (this.#wake = resolve));
    // A write that waited for the lock may have been overtaken by another check's read.
    const place = this.#waiting.findIndex(({ op }) => op === (step.late ? "write" : step.op));
    this.#waiting.splice(Math.max(0, place), 1)[0]?.go(step);
  }

  /** Lets it make whatever visits are left, which today's checks may have added. */
  async finish({ op, after, ms }: Step): Promise<void> {
    while (!this.#hasEnded) await this.takeTurn({ op, after, ms });
    await this.#done;
  }

  #visit<T>(op: Step["op"], work: (clock: number) => T): Promise<T> {
    return new Promise((resolve, reject) => {
      const go = ({ ms, late }: Step): void => {
        try {
          if (late && op === "write") throw new JevError("timeout", "The recorded check did not finish in time.");
          resolve(work(Math.max(0, this.#arrived + ms)));
        } catch (error) {
          reject(error);
        }
      };
      this.#waiting.push({ op, go });
      this.#wake?.();
    });
  }
}

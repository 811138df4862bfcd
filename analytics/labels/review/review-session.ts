import type { Label, LabelLine } from "../label.ts";
import { isWeighty, type Queue, type Queued } from "./draw-queue.ts";

/** One run of `review` down a queue. Every step is saved before it is taken, so it may end at any moment. */
export class ReviewSession {
  /** The current record got a weighty `fire` just now, which counts once it is given a second time. */
  private isConfirming = false;
  /** Those whose stored `fire` is weighty and was given only once. They come first. */
  private readonly doubted: Queued[];
  private rechecked = 0;
  private place: number;
  private readonly steps: { place: number; answer: Label["answer"] }[] = [];
  private readonly labelledBefore: number;

  constructor(
    private readonly queue: Queue,
    private readonly earlier: ReadonlyMap<string, Label>,
    private readonly save: (line: LabelLine, record: Queued) => void,
  ) {
    this.place = this.nextOpen(0);
    this.doubted = queue.records.filter((record) => {
      const label = earlier.get(record.key);
      return label?.answer === "fire" && !label.confirmed && isWeighty(record, label.weight);
    });
    this.labelledBefore = queue.records.filter(({ key }) => (earlier.get(key)?.answer ?? "skip") !== "skip").length;
  }

  /** Undefined once every record has an answer. */
  get current(): Queued | undefined {
    return this.doubted[this.rechecked] ?? this.queue.records[this.place];
  }

  get isAskingAgain(): boolean {
    return this.isConfirming || this.rechecked < this.doubted.length;
  }

  /** Labels given in this review session, and in all. */
  get labelled(): { now: number; total: number } {
    const now = this.steps.filter(({ answer }) => answer !== "skip").length;
    return { now, total: this.labelledBefore + now };
  }

  /** The current record and those next in line. */
  upcoming(count: number): Queued[] {
    return [...this.doubted.slice(this.rechecked), ...this.queue.records.slice(this.place, this.place + count)];
  }

  answer(answer: Label["answer"]): void {
    const { round, records } = this.queue;
    const record = this.current as Queued;
    const confirmation = this.isAskingAgain && answer === "fire" && ({ confirmed: true } as const);
    if (this.rechecked < this.doubted.length) {
      this.save({ id: record.id, label: answer, ...confirmation }, record);
      this.rechecked++;
      return;
    }
    this.isConfirming = !this.isConfirming && answer === "fire" && isWeighty(record);
    if (this.isConfirming) return;
    const next = this.nextOpen(this.place + 1);
    // Past the end every record is in the sample for certain, which the largest weight as the reach expresses.
    const reach = records[next]?.rank ?? records.reduce((most, { weight }) => Math.max(most, weight), 0);
    const passed = records
      .slice(this.steps.length === 0 ? 0 : this.place, next)
      .filter(({ key }) => this.earlier.get(key)?.rounds.size && !this.earlier.get(key)?.rounds.has(round))
      .map(({ id, weight }) => [id, weight]);
    const draw = { round, reach, ...(passed.length > 0 && { passed: Object.fromEntries(passed) }) };
    this.save({ id: record.id, label: answer, weight: record.weight, draw, ...confirmation }, record);
    this.steps.push({ place: this.place, answer });
    this.place = next;
  }

  /** Takes back the latest answer of this review session, and says whether there was one. */
  undo(): boolean {
    if (this.isConfirming) {
      this.isConfirming = false;
      return true;
    }
    const step = this.steps.at(-1);
    const record = step ? this.queue.records[step.place] : this.doubted[this.rechecked - 1];
    if (!record) return false;
    this.save({ id: record.id, label: "undo" }, record);
    this.steps.pop();
    if (step) this.place = step.place;
    else this.rechecked--;
    return true;
  }

  private nextOpen(from: number): number {
    let place = from;
    while (this.earlier.has(this.queue.records[place]?.key ?? "")) place++;
    return place;
  }
}

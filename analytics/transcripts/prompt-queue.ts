import { type Line, textOf } from "./line.ts";

interface Queued {
  text: string;
  line: Line;
  /** Claude has replied since. */
  isPassed?: true;
}

/** What the user typed while Claude worked. A prompt that is dequeued gets a line of its own later. */
export class PromptQueue {
  #queued: Queued[] = [];
  #absorbed: string[] = [];
  /** The prompt that is about to come was dequeued, so others may rightly wait on. */
  #isDraining = false;
  #changedAt = 0;

  /** Reads a `queue-operation` line, and gives the prompt that has joined the running turn, if one has. */
  read(line: Line): string | undefined {
    const { operation, content, reason = "absorbed" } = line.members;
    this.#changedAt = line.at;
    const named = textOf(content);
    if (operation === "enqueue") this.#queued.push({ text: named, line });
    if (operation === "popAll") this.#queued = [];
    if (operation === "dequeue") this.#isDraining = true;
    if (operation !== "dequeue" && operation !== "remove") return undefined;
    const place = this.#queued.findIndex(({ text }) => text === named);
    const text = this.#queued.splice(Math.max(0, place), 1)[0]?.text;
    if (!text || operation === "dequeue" || !String(reason).startsWith("absorbed")) return undefined;
    this.#absorbed.push(text);
    return text;
  }

  /** Hears a prompt that has a line of its own. Newer releases give an absorbed one such a line too, which is not new. */
  isNew(prompt: string): boolean {
    const place = this.#absorbed.indexOf(prompt);
    if (place >= 0) this.#absorbed.splice(place, 1);
    else if (!this.#isDraining) this.#queued = this.#queued.filter(({ text }) => !prompt.includes(text));
    return place < 0;
  }

  /** Once Claude is idle: the prompts that it has worked past, though no line says that they left the queue. */
  takeUnaccounted(): Queued[] {
    if (this.#isDraining) return [];
    const passed = this.#queued.filter(({ isPassed }) => isPassed);
    this.#queued = this.#queued.filter(({ isPassed }) => !isPassed);
    return passed.filter(({ text }) => text);
  }

  afterReply({ at }: Line): void {
    // The queue's lines are written at once, and so can stand before a reply that is older.
    if (at < this.#changedAt) return;
    this.#absorbed = [];
    this.#isDraining = false;
    for (const queued of this.#queued) queued.isPassed = true;
  }
}

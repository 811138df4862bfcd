import { type Members, textOf } from "./line.ts";

/** What the user typed while Claude worked. A prompt that is dequeued gets a line of its own later. */
export class PromptQueue {
  readonly #queued: string[] = [];
  #absorbed: string[] = [];

  /** Reads a `queue-operation` line, and gives the prompt that has joined the running turn, if one has. */
  read({ operation, content, reason = "absorbed" }: Members): string | undefined {
    if (operation === "enqueue") this.#queued.push(textOf(content));
    if (operation === "popAll") this.#queued.length = 0;
    if (operation !== "dequeue" && operation !== "remove") return undefined;
    const [text] = this.#queued.splice(Math.max(0, this.#queued.indexOf(textOf(content))), 1);
    if (!text || operation === "dequeue" || !String(reason).startsWith("absorbed")) return undefined;
    this.#absorbed.push(text);
    return text;
  }

  /** Newer releases write such a prompt once more, before the next reply. */
  wasAbsorbed(prompt: string): boolean {
    const place = this.#absorbed.indexOf(prompt);
    return place >= 0 && this.#absorbed.splice(place, 1).length > 0;
  }

  afterReply(): void {
    this.#absorbed = [];
  }
}

import { JevError } from "../jev/decision-model.ts";

/** Claude Code gives a hook 5 s, which must also cover starting a process. */
const EVENT_MS = 3500;

export const OUT_OF_TIME = `The check did not finish within ${EVENT_MS} ms.`;

/** The time that all checks of one event share. */
export class Deadline {
  /** Rejects when the time is up. */
  readonly passed: Promise<never>;
  #error: JevError | undefined;
  #controller: AbortController | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor() {
    this.passed = new Promise((_, reject) => {
      this.#timer = setTimeout(() => {
        this.#error = new JevError("timeout", OUT_OF_TIME);
        reject(this.#error);
        this.#controller?.abort(this.#error);
      }, EVENT_MS);
    });
  }

  /** Made on demand: most events ask nothing, and a process pays for loading `AbortController`. */
  get signal(): AbortSignal {
    this.throwIfPassed();
    this.#controller ??= new AbortController();
    return this.#controller.signal;
  }

  throwIfPassed(): void {
    if (this.#error) throw this.#error;
  }

  cancel(): void {
    clearTimeout(this.#timer);
  }
}

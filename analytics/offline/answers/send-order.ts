import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { REQUESTS_AT_ONCE, toolModel } from "../../../hook/jev/connect.ts";
import { JevError, type JevRequest, needsUser, usdFor } from "../../../hook/jev/decision-model.ts";
import type { Options } from "../../../hook/options/load-options.ts";
import { warn } from "../../output/present.ts";
import { Progress } from "../../output/progress.ts";
import { formatCount, formatNoun, formatUsd } from "../../report/format.ts";
import { billedTokens } from "./billed-tokens.ts";
import type { Order } from "./order.ts";
import type { StoredAnswers } from "./stored-answers.ts";

/** The client has already tried again a few times when one of these counts. */
const MOST_REFUSALS = 12;
const USUAL_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 5 * 60_000;
/** After Ctrl-C, what is under way has been paid for, so its answers are worth this wait. */
const GRACE_MS = 3000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Such an error is about one request. Any other would meet the rest too. */
export function isOwnFault(error: JevError): boolean {
  return ["firewall", "rejected", "bad-reply"].includes(error.kind) && !needsUser(error);
}

/** Sends side by side, and keeps each answer as it comes. It warns and gives false when some are left unanswered. */
export async function sendOrder(order: Order, options: Options, answers: StoredAnswers): Promise<boolean> {
  const sending = new Sending(order, options, answers);
  let signalled: NodeJS.Signals | undefined;
  const interrupt = (signal: NodeJS.Signals): void => {
    signalled = signal;
    sending.stop("It was interrupted.");
  };
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, () => sending.work()));
  } finally {
    sending.progress.clear();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
  const { answered, stopped, fault } = sending;
  if (answered < order.count) {
    const next = stopped ? " Run the same command again to go on from there." : "";
    warn(`${formatCount(answered)} of ${formatNoun(order.count, "request")} got an answer. ${stopped ?? fault}${next}`);
  }
  if (signalled) process.kill(process.pid, signalled);
  return stopped === undefined;
}

class Sending {
  readonly progress = new Progress();
  answered = 0;
  /** Why no more is sent. */
  stopped: string | undefined;
  /** Why the latest request that cannot be answered was passed over. */
  fault: string | undefined;
  readonly #waiting: [key: string, request: JevRequest][];
  readonly #model;
  readonly #pausing = new AbortController();
  readonly #asking = new AbortController();
  #tokens = 0;
  #refusals = 0;
  #pausedUntil = 0;

  constructor(
    private readonly order: Order,
    private readonly options: Options,
    private readonly answers: StoredAnswers,
  ) {
    this.#waiting = [...order.requests].reverse();
    this.#model = toolModel(options);
    setMaxListeners(0, this.#asking.signal);
  }

  stop(reason: string): void {
    this.stopped ??= reason;
    this.#pausing.abort();
    setTimeout(() => this.#asking.abort(), GRACE_MS).unref();
  }

  async work(): Promise<void> {
    while (!this.stopped) {
      const pause = this.#pausedUntil - performance.now();
      if (pause > 0) {
        await sleep(pause, undefined, { signal: this.#pausing.signal }).catch(() => {});
        continue;
      }
      const next = this.#waiting.pop();
      if (!next) return;
      await this.#send(...next).catch((error) => this.#fail(error, next));
    }
  }

  async #send(key: string, request: JevRequest): Promise<void> {
    const reply = await this.#model.ask(request, this.#asking.signal);
    this.answers.add(key, { from: provenanceOf(this.options), reply });
    this.#refusals = 0;
    this.#tokens += reply.input_tokens ?? billedTokens(request);
    const spent = usdFor(this.#tokens);
    this.progress.show(
      `Asking Jev: ${formatCount(++this.answered)} of ${formatCount(this.order.count)}, ${formatUsd(spent)}`,
    );
    if (spent > this.order.maxCost && this.#waiting.length > 0) this.stop("The real cost reached --max-cost.");
  }

  #fail(error: Error, item: [string, JevRequest]): void {
    if (!(error instanceof JevError)) this.stop(`An answer could not be kept: ${error.message}.`);
    else if (isOwnFault(error)) this.fault = error.message;
    else {
      const pause = error.retryAfterMs ?? USUAL_PAUSE_MS;
      const willPass = error.kind === "rate-limit" && ++this.#refusals < MOST_REFUSALS && pause <= LONGEST_PAUSE_MS;
      if (!willPass) this.stop(error.message);
      this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + pause);
      this.#waiting.push(item);
    }
  }
}

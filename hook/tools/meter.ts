import type { DecisionModel, JevReply, JevRequest } from "../jev/decision-model.ts";

/** A model that adds up the replies which pass through it. */
export class Meter implements DecisionModel {
  readonly replies: JevReply[] = [];
  #firstAsked: number | undefined;
  #lastAnswered = 0;

  constructor(private readonly model: DecisionModel) {}

  async ask(request: JevRequest, signal?: AbortSignal): Promise<JevReply> {
    this.#firstAsked ??= performance.now();
    const reply = await this.model.ask(request, signal);
    this.#lastAnswered = performance.now();
    this.replies.push(reply);
    return reply;
  }

  total(tokens: "input_tokens" | "output_tokens"): number {
    return this.replies.reduce((sum, reply) => sum + (reply[tokens] ?? 0), 0);
  }

  /** From the first request to the last reply. Requests overlap, so their own times do not add up. */
  get latencyMs(): number {
    return Math.max(0, Math.round(this.#lastAnswered - (this.#firstAsked ?? 0)));
  }
}

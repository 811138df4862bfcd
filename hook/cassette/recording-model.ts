import { type DecisionModel, JevError, type JevReply, type JevRequest } from "../jev/decision-model.ts";
import { errorFields } from "../log/error-fields.ts";
import type { Exchange, Provenance } from "./entry.ts";

const UNANSWERED = { kind: "timeout", message: "No answer had come when the event ended." } as const;

/** Keeps each request that passes through it, with its answer or its error. */
export class RecordingModel implements DecisionModel {
  constructor(
    private readonly model: DecisionModel,
    private readonly provenance: Provenance,
    readonly exchanges: Exchange[] = [],
  ) {}

  async ask(request: JevRequest, signal?: AbortSignal): Promise<JevReply> {
    const exchange: Exchange = { source: this.provenance, request, error: UNANSWERED };
    this.exchanges.push(exchange);
    try {
      exchange.reply = await this.model.ask(request, signal);
      exchange.error = undefined;
      return exchange.reply;
    } catch (error) {
      // Once the event's time is up, its check has failed with that reason, whatever the request then dies of.
      const { error_kind, error: message } = errorFields(signal?.reason instanceof JevError ? signal.reason : error);
      exchange.error = { kind: error_kind ?? "crash", message: message ?? "" };
      throw error;
    }
  }
}

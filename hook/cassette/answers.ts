import { JevError, type JevReply, type JevRequest } from "../jev/decision-model.ts";
import { checkReply } from "../jev/read-reply.ts";
import { type Entry, type Exchange, isEvent } from "./entry.ts";
import { type Places, requestKey, requestText } from "./request-key.ts";

/** A cassette's exchanges, by request. */
export class Answers {
  #exact: Map<string, Exchange> | undefined;
  #portable: Map<string, Exchange> | undefined;

  constructor(private readonly entries: readonly Entry[]) {}

  /** `own` come first: one request can have had several answers, or an error and then an answer. */
  find(request: JevRequest, own: readonly Exchange[] = []): Exchange | undefined {
    const text = requestText(request);
    const found = own.find((exchange) => requestText(exchange.request) === text);
    if (found) return found;
    this.#exact ??= this.#index(() => undefined);
    return this.#exact.get(requestKey(request));
  }

  /** For a request that was made in another home or project folder than the recorded one. */
  findElsewhere(request: JevRequest, places: Places): Exchange | undefined {
    this.#portable ??= this.#index((entry) => (isEvent(entry) ? entry.machine : undefined));
    return this.#portable.get(requestKey(request, places));
  }

  #index(placesOf: (entry: Entry) => Places | undefined): Map<string, Exchange> {
    const index = new Map<string, Exchange>();
    for (const entry of this.entries) {
      for (const exchange of entry.exchanges) {
        const key = requestKey(exchange.request, placesOf(entry));
        if (!index.get(key)?.reply) index.set(key, exchange);
      }
    }
    return index;
  }
}

/** The recorded answer, checked as a live one is. Throws the recorded error, or a miss when an edit has spoilt it. */
export function play({ request, reply, error }: Exchange): JevReply {
  if (!reply && error) throw new JevError(error.kind, error.message);
  if (!reply) throw new JevError("cassette-miss", "The request is recorded, but its answer has been deleted.");
  try {
    return { ...checkReply({ ...reply }, request), latency_ms: 0, replayed: true };
  } catch (fault) {
    throw new JevError("cassette-miss", `The recorded answer is damaged. ${(fault as Error).message}`);
  }
}

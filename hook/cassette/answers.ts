import { JevError, type JevReply, type JevRequest } from "../jev/decision-model.ts";
import { checkReply } from "../jev/read-reply.ts";
import type { CassetteEntry, Exchange } from "./entry.ts";
import { requestKey, requestText } from "./request-key.ts";
import { restored } from "./restore-request.ts";

/** A cassette's exchanges, by request. */
export class Answers {
  #byKey: Map<string, Exchange> | undefined;

  constructor(private readonly entries: readonly CassetteEntry[]) {}

  /** `own` come first: one request can have had several answers, or an error and then an answer. */
  find(request: JevRequest, own: readonly Exchange[] = []): Exchange | undefined {
    const text = requestText(request);
    const found = own.find((exchange) => requestText(exchange.request) === text) ?? findRestored(request, own);
    if (found) return found;
    this.#byKey ??= this.#index();
    return this.#byKey.get(requestKey(request));
  }

  #index(): Map<string, Exchange> {
    const index = new Map<string, Exchange>();
    for (const exchange of this.entries.flatMap(({ exchanges }) => exchanges)) {
      const key = requestKey(exchange.request);
      if (!index.get(key)?.reply) index.set(key, exchange);
    }
    return index;
  }
}

export function findRestored(request: JevRequest, exchanges: readonly Exchange[]): Exchange | undefined {
  return exchanges.find(({ request: recorded }) => requestText(restored(request, recorded)) === requestText(recorded));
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

import { JevError, type JevReply, type JevRequest } from "../jev/decision-model.ts";
import { canonicalModel, isAlias } from "../jev/model-name.ts";
import { checkReply } from "../jev/read-reply.ts";
import type { CassetteEntry, Exchange } from "./entry.ts";
import { contentKey, contentText } from "./request-key.ts";
import { restored } from "./restore-request.ts";

/** A cassette's exchanges, by request. */
export class Answers {
  #byContent: Map<string, Exchange[]> | undefined;

  constructor(private readonly entries: readonly CassetteEntry[]) {}

  /** `own` come first: one request can have had several answers, or an error and then an answer. */
  find(request: JevRequest, own: readonly Exchange[] = []): Exchange | undefined {
    const text = contentText(request);
    const fits = (exchange: Exchange): boolean => isFromModel(exchange, request.model);
    const found =
      own.find((exchange) => fits(exchange) && contentText(exchange.request) === text) ?? findRestored(request, own);
    if (found) return found;
    this.#byContent ??= this.#index();
    const others = this.#byContent.get(contentKey(request))?.filter(fits);
    return others?.find(({ reply }) => reply) ?? others?.at(-1);
  }

  #index(): Map<string, Exchange[]> {
    const index = new Map<string, Exchange[]>();
    for (const exchange of this.entries.flatMap(({ exchanges }) => exchanges)) {
      const key = contentKey(exchange.request);
      if (!index.get(key)?.push(exchange)) index.set(key, [exchange]);
    }
    return index;
  }
}

export function findRestored(request: JevRequest, exchanges: readonly Exchange[]): Exchange | undefined {
  return exchanges.find(
    (exchange) =>
      isFromModel(exchange, request.model) &&
      contentText(restored(request, exchange.request)) === contentText(exchange.request),
  );
}

/** Whether it was asked of this model, or given by it under another name. What an alias means today is unknown. */
export function isFromModel({ request, reply }: Exchange, asked: string): boolean {
  if (request.model === asked) return true;
  if (isAlias(asked)) return false;
  // An error names no model. It is part of the session's story whichever one the alias meant.
  if (!reply && isAlias(request.model)) return true;
  return canonicalModel(reply?.model ?? request.model) === canonicalModel(asked);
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

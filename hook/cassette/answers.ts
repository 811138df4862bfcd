import { groupBy } from "../group-by.ts";
import { JevError, type JevReply, type JevRequest } from "../jev/decision-model.ts";
import { canonicalModel, isAlias } from "../jev/model-name.ts";
import { checkReply } from "../jev/read-reply.ts";
import { mapTextsBeside } from "../redact/map-texts.ts";
import { type CassetteEntry, type Exchange, exchangesIn } from "./entry.ts";
import { hasLeftOut, withoutKeyed } from "./left-out.ts";
import { hasPlaceholder } from "./places.ts";
import { contentKey, contentText } from "./request-key.ts";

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
    this.#byContent ??= groupBy(exchangesIn(this.entries), (exchange) => contentKey(exchange.request));
    const others = this.#byContent.get(contentKey(request))?.filter(fits);
    return others?.find(({ reply }) => reply) ?? others?.at(-1);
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

/** The request with the recorded one's text wherever a cassette cannot give that text again. */
export function restored(request: JevRequest, recorded: JevRequest): JevRequest {
  const state = mapTextsBeside(request.state, recorded.state, (text, was) =>
    typeof was === "string" &&
    (hasLeftOut(text) || withoutKeyed(text) === withoutKeyed(was) || isCutElsewhere(text, was))
      ? was
      : text,
  );
  return { ...request, state };
}

/** A placeholder is not as long as the path that it stands for, so a cut falls in another place. */
function isCutElsewhere(text: string, was: string): boolean {
  if (!hasPlaceholder(was) || !(text + was).includes("…")) return false;
  const shared = Math.ceil(Math.min(text.length, was.length) / 3);
  return text.startsWith(was.slice(0, shared)) || text.endsWith(was.slice(-shared));
}

import { play } from "../../../hook/cassette/answers.ts";
import { type CassetteEntry, isEvent } from "../../../hook/cassette/entry.ts";
import { withoutKeyed } from "../../../hook/cassette/left-out.ts";
import { placeholdersFor } from "../../../hook/cassette/places.ts";
import { groupBy } from "../../../hook/group-by.ts";
import type { JevReply, JevRequest } from "../../../hook/jev/decision-model.ts";
import { unlessItFails } from "../../../hook/unless-it-fails.ts";

export interface AnsweredRequest {
  request: JevRequest;
  reply: JevReply;
  /** What was asked about, wherever it was recorded. */
  about: string;
}

/** For each old entry, the new one for the same prompt or call, if any. Ids and times differ from run to run. */
export function pairEntries(
  old: readonly CassetteEntry[],
  fresh: readonly CassetteEntry[],
): (CassetteEntry | undefined)[] {
  const waiting = groupBy(fresh.toReversed(), nameOf);
  return old.map((entry) => waiting.get(nameOf(entry))?.pop());
}

/** The requests that both entries have an answer to. Their model and their wording may differ. */
export function pairAnswers(old: CassetteEntry, fresh: CassetteEntry): [AnsweredRequest, AnsweredRequest][] {
  const [earlier, left] = [answeredIn(old), answeredIn(fresh)];
  const take = (fits: (after: AnsweredRequest) => boolean): AnsweredRequest | undefined => {
    const place = left.findIndex(fits);
    return place < 0 ? undefined : left.splice(place, 1)[0];
  };
  // These go first, or a chunk that got no new answer would take the next chunk's.
  const same = earlier.map((before) => take((after) => after.about === before.about && asksAlike(before, after)));
  // In a copy of the same recording, a request that a newer release lays out differently is still the same request.
  const isCopy = old.at === fresh.at;
  return earlier.flatMap((before, place) => {
    const partner = same[place] ?? take((after) => isCopy && asksAlike(before, after));
    return partner ? [[before, partner]] : [];
  });
}

function asksAlike({ request }: AnsweredRequest, other: AnsweredRequest): boolean {
  return Object.keys(request.questions).some((id) => Object.hasOwn(other.request.questions, id));
}

export function answeredIn(entry: CassetteEntry): AnsweredRequest[] {
  return entry.exchanges.flatMap((exchange) => {
    const reply = unlessItFails(() => play(exchange));
    return reply ? [{ request: exchange.request, reply, about: portable(exchange.request.state, entry) }] : [];
  });
}

function nameOf(entry: CassetteEntry): string {
  if (!isEvent(entry)) return portable([entry.tool, entry.exchanges[0]?.request.state], entry);
  const { hook_event_name, tool_name, tool_input, prompt, last_assistant_message } = entry.event;
  const input = tool_name === "Bash" ? tool_input?.command : tool_input;
  return portable([hook_event_name, tool_name, input, prompt, last_assistant_message], entry);
}

function portable(value: unknown, entry: CassetteEntry): string {
  return withoutKeyed(JSON.stringify(isEvent(entry) ? placeholdersFor(entry.machine)(value) : value));
}

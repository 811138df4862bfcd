import type { JevRequest } from "../jev/decision-model.ts";
import { isAlias } from "../jev/model-name.ts";
import { clip } from "../redact/clip.ts";
import { hasMembers } from "../redact/map-texts.ts";
import { isFromModel } from "./answers.ts";
import type { Exchange } from "./entry.ts";

const BEFORE = 24;
const SHOWN = 80;
const MOST_DIFFERENCES = 3;
/** Comparing with every request of a huge cassette would take longer than the replay. */
const MOST_CANDIDATES = 500;

interface Difference {
  /** Such as `questions.destructive.instructions`. */
  path: string;
  recorded: unknown;
  now: unknown;
}

/** How a request differs from the nearest recorded one, a sentence for each place. */
export function explainMiss(request: JevRequest, recorded: readonly Exchange[]): string[] {
  const nearest = recorded
    .slice(0, MOST_CANDIDATES)
    .map((exchange) => differences(asAnswered(exchange, request.model), request, ""))
    .reduce<Difference[] | undefined>(
      (best, next) => (best && distance(best) <= distance(next) ? best : next),
      undefined,
    );
  if (!nearest) return ["The cassette holds no request at all."];
  const more = nearest.length - MOST_DIFFERENCES;
  return [
    ...nearest.slice(0, MOST_DIFFERENCES).map(describe),
    ...(more > 0 ? [`It differs in ${more} more places.`] : []),
  ];
}

/** To a pinned request, what matters is the model that answered, and not the alias that was asked. */
function asAnswered(exchange: Exchange, asked: string): JevRequest {
  const { request, reply } = exchange;
  if (isFromModel(exchange, asked)) return { ...request, model: asked };
  return isAlias(asked) ? request : { ...request, model: reply?.model ?? request.model };
}

function differences(recorded: unknown, now: unknown, path: string): Difference[] {
  if (recorded === now) return [];
  if (!hasMembers(recorded) || !hasMembers(now)) return [{ path, recorded, now }];
  const [before, after] = [namesIn(recorded), namesIn(now)];
  const inside = [...new Set([...after, ...before])].flatMap((name) =>
    differences(recorded[name], now[name], path ? `${path}.${name}` : name),
  );
  if (inside.length > 0 || before.join() === after.join()) return inside;
  return [{ path: `the order of ${path}`, recorded: before.join(", "), now: after.join(", ") }];
}

const namesIn = (value: Record<string, unknown>): string[] =>
  Object.keys(value).filter((name) => value[name] !== undefined);
const asText = (value: unknown): string => (typeof value === "string" ? value : (JSON.stringify(value) ?? ""));

function sharedStart(left: string, right: string): number {
  let length = 0;
  while (length < left.length && left[length] === right[length]) length++;
  return length;
}

/** The number of places that differ, each counting for less the longer its two texts agree. */
function distance(found: Difference[]): number {
  return found.reduce((sum, { recorded, now }) => sum + 1 + 1 / (2 + sharedStart(asText(recorded), asText(now))), 0);
}

function describe({ path, recorded, now }: Difference): string {
  const from = Math.max(0, sharedStart(asText(recorded), asText(now)) - BEFORE);
  const excerpt = (value: unknown): string =>
    value === undefined ? "absent" : JSON.stringify((from > 0 ? "…" : "") + clip(asText(value).slice(from), SHOWN));
  return `${path} was ${excerpt(recorded)} and is now ${excerpt(now)}.`;
}

import {
  type CassetteEntry,
  type ChosenSettings,
  type EventEntry,
  exchangesIn,
  isEvent,
} from "../../../hook/cassette/entry.ts";
import { explainMiss } from "../../../hook/cassette/explain-miss.ts";
import { hasLeftOut } from "../../../hook/cassette/left-out.ts";
import type { Cassette } from "../../../hook/cassette/read-cassette.ts";
import { textsIn } from "../../../hook/redact/map-texts.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { changeBetween, isSeen, repliesDiffer, subjectOf } from "./describe-entry.ts";
import { type MovedDefaults, movedDefaults } from "./moved-defaults.ts";
import { countAnswers, type ProvenanceCounts } from "./provenance.ts";
import { type Miss, rerun, withRerun, withSettings } from "./rerun.ts";

/** Finding the nearest request is slow, and one rewording makes every request miss in the same way. */
const EXPLAINED_MISSES = 20;

const NOT_RECORDED = "judged (no answer recorded)";

export interface EventResult {
  line: number;
  subject: string;
  /** `to` is `NOT_RECORDED` when an earlier change leaves a call to be judged that a trip had settled. */
  change?: { from: string; to: string };
  /** A change that nobody would see, such as from `allow` to `silent-uncertain`. */
  unseen?: { from: string; to: string };
  /** How the request differs from the nearest recorded one. It is empty after a cassette's first misses. */
  miss?: string[];
  /** The same decision is put in other words. */
  reworded?: true;
}

export interface CassetteReplay {
  path: string;
  events: number;
  /** Calls of the `jev_*` tools, which decide nothing. */
  tool_calls: number;
  answers: ProvenanceCounts;
  changed: number;
  missed: number;
  unseen: number;
  reworded: number;
  moved_defaults: MovedDefaults;
  torn_line?: number;
  /** The events that did not come out as recorded. */
  differences: EventResult[];
}

/** Replays a cassette. `accept` gives what it would hold with today's decisions and these changes. */
export async function replayCassette(
  { path, entries, lines, tornLine }: Cassette,
  changes: ChosenSettings,
): Promise<{ replay: CassetteReplay; accept(): CassetteEntry[] }> {
  const reruns = await rerun(entries, changes);
  const differences: EventResult[] = [];
  const changedCalls = new Set<string>();
  let missed = 0;

  for (const [index, entry] of entries.entries()) {
    const now = reruns.get(entry);
    if (!now || !isEvent(entry)) continue;
    const { misses } = now;
    const differs = (how: Partial<EventResult>) =>
      differences.push({ line: lines[index] ?? 0, subject: subjectOf(entry), ...how });
    const change = changeBetween(entry, now);
    const isKnockOn = entry.exchanges.length === 0 && callsIn(entry).some((call) => changedCalls.has(call));
    if (misses[0] && !isKnockOn)
      differs({ miss: missed++ < EXPLAINED_MISSES ? explain(misses[0], entry, entries) : [] });
    else if (change && misses[0]) differs({ change: { ...change, to: NOT_RECORDED } });
    else if (change) differs(isSeen(entry, now) ? { change } : { unseen: change });
    else if (repliesDiffer(entry.reply, now.reply)) differs({ reworded: true });
    if (change) for (const call of callsIn(entry)) changedCalls.add(call);
  }

  const replay = {
    path,
    events: reruns.size,
    tool_calls: entries.length - reruns.size,
    answers: countAnswers(entries),
    changed: differences.filter(({ change }) => change).length,
    missed,
    unseen: differences.filter(({ unseen }) => unseen).length,
    reworded: differences.filter(({ reworded }) => reworded).length,
    moved_defaults: movedDefaults(entries, changes),
    torn_line: tornLine,
    differences,
  };
  return { replay, accept: () => entries.map((entry) => withSettings(withRerun(entry, reruns.get(entry)), changes)) };
}

export const hasUnanswered = ({ differences }: CassetteReplay): boolean =>
  differences.some(({ change }) => change?.to === NOT_RECORDED);

function callsIn({ event, decisions }: EventEntry): string[] {
  return decisions.flatMap(({ fingerprint }) => (fingerprint ? [`${event.session_id} ${fingerprint}`] : []));
}

function explain({ request, fault }: Miss, entry: EventEntry, entries: readonly CassetteEntry[]): string[] {
  if (fault) return [fault];
  if (textsIn(request.state).some(hasLeftOut)) {
    return ["It asks about text that the cassette left out. A refresh shows Jev only a mark, so better record again."];
  }
  if (entry.exchanges.length > 0) return explainMiss(request, entry.exchanges).map(maskSecrets);
  const skipped = entry.decisions.find(({ decision }) => decision === "skip");
  if (skipped) {
    const then = skipped.rule ? `the rule ${JSON.stringify(skipped.rule)} skipped it` : "it was skipped";
    return [`When it was recorded, ${then}. These settings send it to Jev, so record under them too.`];
  }
  const others = exchangesIn(entries);
  const nearest = others.length > 0 ? ["In the nearest one:", ...explainMiss(request, others).map(maskSecrets)] : [];
  return ["No request is recorded for this event.", ...nearest];
}

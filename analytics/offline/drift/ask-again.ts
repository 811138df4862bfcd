import type { CassetteEntry, ChosenSettings, Exchange } from "../../../hook/cassette/entry.ts";
import { rerun, withRerun, withSettings } from "../cassettes/rerun.ts";
import type { Ask } from "./asker.ts";

/** A new answer can lead to a request that was never made, and that one's answer to another. */
const MOST_ROUNDS = 20;

export interface Baseline {
  /** The entries with what today's hooks decide on the old answers, so that a flip is the doing of the answers alone. */
  entries: CassetteEntry[];
  /** The events in which today's hooks ask something other than was recorded. */
  stale: Set<number>;
}

export async function baselineOf(
  entries: readonly CassetteEntry[],
  { model: _, ...changes }: ChosenSettings,
): Promise<Baseline> {
  const reruns = await rerun(entries, changes);
  const stale = new Set(entries.flatMap((entry, index) => (reruns.get(entry)?.misses.length ? [index] : [])));
  const decided = entries.map((entry, index) => (stale.has(index) ? entry : withRerun(entry, reruns.get(entry))));
  return { entries: decided, stale };
}

/** The recording with new answers, and the decisions that follow. `refresh` asks today's requests, not the recorded. */
export async function askAgain(
  { entries, stale }: Baseline,
  changes: ChosenSettings,
  refresh: boolean,
  ask: Ask,
): Promise<CassetteEntry[]> {
  const today = refresh ? await rerun(entries, changes) : undefined;
  const renew = async (exchange: Exchange): Promise<Exchange> => {
    const request = { ...exchange.request, model: changes.model ?? exchange.request.model };
    // A recorded error is part of the session's story, and there is no old answer to compare with.
    return exchange.error && !exchange.reply ? { ...exchange, request } : ask(request);
  };
  const fresh: CassetteEntry[] = await Promise.all(
    entries.map(async (entry) => {
      const { exchanges: kept, misses } = today?.get(entry) ?? { ...entry, misses: [] };
      // A missed request is asked now, while the old one is still there to give it the text that was left out.
      const exchanges = await Promise.all([...kept.map(renew), ...misses.map(({ request }) => ask(request))]);
      return { ...withSettings(entry, changes), exchanges };
    }),
  );

  const isAskable = (index: number): boolean => refresh || !stale.has(index);
  for (let round = 1; ; round++) {
    const reruns = await rerun(fresh, {});
    const missing = fresh.flatMap((entry, index) =>
      (isAskable(index) ? (reruns.get(entry)?.misses ?? []) : []).map(({ request }) => ({ entry, request })),
    );
    if (missing.length === 0 || round === MOST_ROUNDS) {
      return fresh.map((entry, index) => (isAskable(index) ? withRerun(entry, reruns.get(entry)) : entry));
    }
    const answered = await Promise.all(
      missing.map(async ({ entry, request }) => ({ entry, exchange: await ask(request) })),
    );
    for (const { entry, exchange } of answered) entry.exchanges.push(exchange);
  }
}

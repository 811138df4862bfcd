import { randomUUID } from "node:crypto";
import { CASSETTE_VERSION, type CassetteEntry, isEvent } from "../../../hook/cassette/entry.ts";
import { withPlaceholders } from "../../../hook/cassette/places.ts";
import { rerun } from "./rerun.ts";

/** Version 1 held whole results and real paths. This gives what today's recorder would have kept of them. */
export async function slimCassette(entries: readonly CassetteEntry[]): Promise<CassetteEntry[]> {
  const isSlim = (entry: CassetteEntry): boolean => entry.cassette === CASSETTE_VERSION;
  if (entries.every(isSlim)) return [...entries];
  const [reruns, placed, key] = [await rerun(entries, {}, "witnessed"), withPlaceholders(entries), randomUUID()];
  return entries.map((entry, index) => {
    if (isSlim(entry)) return entry;
    const run = reruns.get(entry);
    // A request that today's hooks do not make may quote what they would no longer send.
    const slim = isEvent(entry) ? run?.witness?.slim({ ...entry, exchanges: run.exchanges }, key) : undefined;
    return slim ?? { ...(placed[index] as CassetteEntry), cassette: CASSETTE_VERSION };
  });
}

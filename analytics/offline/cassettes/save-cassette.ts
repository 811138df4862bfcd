import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { CASSETTE_VERSION, type CassetteEntry, isEvent } from "../../../hook/cassette/entry.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { withPlaceholders } from "../../../hook/cassette/places.ts";
import { loadOptions } from "../../../hook/options/load-options.ts";
import { saveOutput } from "../../output/output-file.ts";
import type { OutputKind } from "../../output/output-kinds.ts";
import { kindOf } from "./find-cassettes.ts";
import { openCassette } from "./open-cassette.ts";
import { rerun } from "./rerun.ts";

const CASSETTE: OutputKind = {
  flag: "-o",
  replaces: { objection: (path) => (kindOf(path) === "other" ? "is no cassette" : undefined), example: "new.jsonl" },
  makesFolders: true,
};

/**
 * A new recording replaces only one of the same events. In `drift -o cassettes/*.jsonl`, the shell hands `-o` a cassette
 * of another session, which nothing could bring back.
 */
export function recordingOf(entries: readonly CassetteEntry[]): OutputKind {
  const objection = (path: string): string | undefined => {
    if (kindOf(path) !== "cassette") return CASSETTE.replaces?.objection(path);
    const moments = new Set(entries.map(momentOf));
    const isCovered = openCassette(path, "entry").entries.every((entry) => moments.has(momentOf(entry)));
    return isCovered ? undefined : "records other events";
  };
  return { ...CASSETTE, replaces: { objection, example: "new.jsonl" } };
}

/** What stays of an entry when it is asked again, masked afresh or slimmed. */
function momentOf(entry: CassetteEntry): string {
  if (!("event" in entry)) return `${entry.at} ${entry.tool}`;
  const { session_id, hook_event_name, tool_name, tool_use_id } = entry.event;
  return JSON.stringify([entry.at, session_id, hook_event_name, tool_name, tool_use_id]);
}

/** Masked afresh. */
export async function saveCassette(path: string, entries: readonly CassetteEntry[]): Promise<void> {
  const text = formatCassette(entries, loadOptions(process.env).apiKey);
  await saveOutput(path, CASSETTE, /\.gz$/i.test(path) ? gzipSync(text) : text);
}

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

import { gzipSync } from "node:zlib";
import type { CassetteEntry } from "../../../hook/cassette/entry.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { loadOptions } from "../../../hook/options/load-options.ts";
import { saveOutput } from "../../output/output-file.ts";
import type { OutputKind } from "../../output/output-kinds.ts";
import { kindOf } from "./find-cassettes.ts";
import { openCassette } from "./open-cassette.ts";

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

import { gzipSync } from "node:zlib";
import type { CassetteEntry } from "../../../hook/cassette/entry.ts";
import { formatCassette } from "../../../hook/cassette/format-entry.ts";
import { loadOptions } from "../../../hook/options/load-options.ts";
import { saveOutput } from "../../output/output-file.ts";
import type { OutputKind } from "../../output/output-kinds.ts";
import { kindOf } from "./find-cassettes.ts";

export const CASSETTE: OutputKind = {
  flag: "-o",
  replaces: { objection: (path) => (kindOf(path) === "other" ? "is no cassette" : undefined), example: "new.jsonl" },
  makesFolders: true,
};

/** Masked afresh. */
export async function saveCassette(path: string, entries: readonly CassetteEntry[]): Promise<void> {
  const text = formatCassette(entries, loadOptions(process.env).apiKey);
  await saveOutput(path, CASSETTE, /\.gz$/i.test(path) ? gzipSync(text) : text);
}

import { hashQuestions } from "../jev/signals.ts";
import { withoutKey } from "../redact/without-key.ts";
import { CASSETTE_VERSION, type Entry } from "./entry.ts";
import { maskEntry } from "./mask-entry.ts";

/** What a reader of a diff looks for comes first. */
const FIRST_FIELDS = Object.fromEntries(
  ["at", "tool", "event", "decisions", "reply", "exchanges"].map((name) => [name, undefined]),
);

export interface EntryLines {
  /** Each set of questions has a line of its own, which a file needs only once. */
  wordings: string[];
  line: string;
}

export function formatEntry(entry: Entry, apiKey?: string): EntryLines {
  const asLine = (fields: object): string =>
    JSON.stringify({ cassette: CASSETTE_VERSION, ...withoutKey(fields, apiKey) });
  const masked = maskEntry(entry);
  const wordings = new Set<string>();
  const exchanges = masked.exchanges.map(({ source, request: { model, state, questions }, reply, error }) => {
    const wording = hashQuestions(questions);
    wordings.add(asLine({ wording, questions }));
    return { source, request: { model, state, wording }, reply, error };
  });
  const fields = { ...FIRST_FIELDS, ...masked, exchanges: exchanges.length > 0 ? exchanges : undefined };
  return { wordings: [...wordings], line: asLine(fields) };
}

export function formatCassette(entries: readonly Entry[], apiKey?: string): string {
  const written = new Set<string>();
  const isNew = (wording: string): boolean => !written.has(wording) && Boolean(written.add(wording));
  return entries
    .map((entry) => formatEntry(entry, apiKey))
    .flatMap(({ wordings, line }) => [...wordings.filter(isNew), line])
    .map((line) => `${line}\n`)
    .join("");
}

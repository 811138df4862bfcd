import { hash } from "node:crypto";
import { hashQuestions } from "../jev/hash-questions.ts";
import { withoutKey } from "../redact/without-key.ts";
import { CASSETTE_VERSION, type CassetteEntry, type EventEntry, isEvent } from "./entry.ts";
import { maskEntry } from "./mask-entry.ts";

/** What a reader of a diff looks for comes first. */
const FIRST_FIELDS = Object.fromEntries(
  ["at", "tool", "event", "decisions", "reply", "exchanges"].map((name) => [name, undefined]),
);

export interface EntryLines {
  /** Each set of questions, of defaults or of rules has a line of its own, which a file needs only once. */
  shared: string[];
  line: string;
}

export function formatEntry(entry: CassetteEntry, apiKey?: string): EntryLines {
  const asLine = (fields: object): string =>
    JSON.stringify({ cassette: entry.cassette ?? CASSETTE_VERSION, ...withoutKey(fields, apiKey) });
  const masked = maskEntry(entry);
  const shared = new Set<string>();
  const exchanges = masked.exchanges.map(({ source, request: { model, state, questions }, reply, error }) => {
    const wording = hashQuestions(questions);
    shared.add(asLine({ wording, questions }));
    return { source, request: { model, state, wording }, reply, error };
  });
  const share = (kind: string, settings: object): string => {
    const id = hash("sha256", JSON.stringify(settings)).slice(0, 12);
    shared.add(asLine({ [kind]: id, settings }));
    return id;
  };
  const settings = isEvent(masked) ? withSharedSettings(masked, share) : {};
  const fields = { ...FIRST_FIELDS, ...masked, ...settings, exchanges: exchanges.length > 0 ? exchanges : undefined };
  return { shared: [...shared], line: asLine(fields) };
}

function withSharedSettings(entry: EventEntry, share: (kind: string, settings: object) => string): object {
  const { rules, project_rules, wrappers, ...settings } = entry.settings;
  return {
    settings,
    defaults: share("defaults", entry.defaults),
    rules: (rules ?? project_rules ?? wrappers) && share("rules", { rules, project_rules, wrappers }),
  };
}

export function formatCassette(entries: readonly CassetteEntry[], apiKey?: string): string {
  const written = new Set<string>();
  const isNew = (line: string): boolean => !written.has(line) && Boolean(written.add(line));
  return entries
    .map((entry) => formatEntry(entry, apiKey))
    .flatMap(({ shared, line }) => [...shared.filter(isNew), line])
    .map((line) => `${line}\n`)
    .join("");
}

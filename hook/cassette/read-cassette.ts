import { readFileSync, statSync } from "node:fs";
import { nestsDeeperThan } from "../event/limits.ts";
import type { JevRequest } from "../jev/decision-model.ts";
import { isObject } from "../json.ts";
import { CASSETTE_VERSION, type Entry, type Exchange } from "./entry.ts";
import { LINE_SHAPES } from "./entry-shapes.ts";

/** A long day's session takes about 10 MB, and no event that a hook accepts nests deeper than 100. */
const MOST_MEGABYTES = 256;
const MOST_LEVELS = 128;
const NEWLINE = 10;

/** Its message names the file, the line, the fault and the way out. */
export class CassetteError extends Error {}

export interface Cassette {
  path: string;
  entries: Entry[];
  /** The line of each entry. */
  lines: number[];
  /** The last line, when a crash or a full disk cut it short. It is left out. */
  tornLine?: number;
}

type Questions = JevRequest["questions"];
type StoredExchange = Omit<Exchange, "request"> & { request: Omit<JevRequest, "questions"> & { wording: string } };
type StoredEntry = { exchanges?: StoredExchange[] };

const LINE_KINDS = Object.entries(LINE_SHAPES).map(([mark, shapes]) => ({
  mark,
  shapes: Object.entries(shapes).map(([name, shape]) => ({ name, shape })),
}));

const decoder = new TextDecoder("utf-8", { fatal: true });

export function readCassette(path: string): Cassette {
  const file = statSync(path);
  if (!file.isFile()) throw new CassetteError(`${path} is not a plain file, so it cannot be a cassette.`);
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new CassetteError(`${path} is larger than ${MOST_MEGABYTES} MB. Record each session to a file of its own.`);
  }
  return parseCassette(readFileSync(path), path);
}

/** Any damage but a torn last line is refused: with an event missing, the decisions after it would prove nothing. */
export function parseCassette(bytes: Buffer, path: string): Cassette {
  const cassette: Cassette = { path, entries: [], lines: [] };
  const wordings = new Map<string, Questions>();
  const stored: StoredEntry[] = [];
  // A merge that keeps both sides can repeat lines.
  const seen = new Set<string>();

  for (let start = 0, line = 1; start < bytes.length; line++) {
    const newline = bytes.indexOf(NEWLINE, start);
    const end = newline < 0 ? bytes.length : newline;
    const raw = bytes.subarray(start, end);
    start = end + 1;
    const refuse = (fault: string): CassetteError => new CassetteError(`${path}:${line}: ${fault}`);
    let value: unknown;
    try {
      const text = decoder.decode(raw).trim();
      if (text === "" || seen.has(text)) continue;
      seen.add(text);
      if (nestsDeeperThan(MOST_LEVELS, text)) throw refuse(`it nests deeper than ${MOST_LEVELS} levels. Delete it.`);
      value = JSON.parse(text);
    } catch (error) {
      if (error instanceof CassetteError) throw error;
      if (newline >= 0 || stored.length === 0) throw refuse(whyUnreadable(raw, error));
      cassette.tornLine = line;
      break;
    }
    const fault = faultOf(value);
    if (fault) throw refuse(fault);
    const { wording, questions } = value as { wording?: string; questions: Questions };
    if (wording === undefined) {
      stored.push(value as StoredEntry);
      cassette.lines.push(line);
    } else if (wordings.has(wording) && JSON.stringify(wordings.get(wording)) !== JSON.stringify(questions)) {
      throw refuse(`an earlier line gives other questions for the wording ${wording}. Undo the edit, or record again.`);
    } else wordings.set(wording, questions);
  }
  cassette.entries = stored.map((entry, index) => {
    const exchanges = exchangesOf(entry, wordings);
    if (exchanges) return Object.assign(entry as object, { exchanges }) as Entry;
    const where = `${path}:${cassette.lines[index]}`;
    throw new CassetteError(`${where}: no line gives the questions of its wording. Restore the file, or record again.`);
  });
  return cassette;
}

function whyUnreadable(line: Buffer, error: unknown): string {
  if (!(error instanceof SyntaxError) || line.includes(0)) return "it is not UTF-8 text. Save the file as UTF-8.";
  if (/^(<{7}|={7}|>{7})/.test(line.toString("latin1", 0, 7))) return "it marks a merge conflict. Resolve that first.";
  return "it is not one whole JSON object. A cassette has one to a line: restore the file, or delete a torn line.";
}

function faultOf(value: unknown): string | undefined {
  if (!isObject(value) || value.cassette === undefined) {
    return 'it is no line of a cassette, which starts {"cassette":1. Keep logs and cassettes in separate files.';
  }
  if (value.cassette !== CASSETTE_VERSION) {
    const version = typeof value.cassette === "number" ? `version ${value.cassette}` : "a version that is no number";
    return `it has ${version}, and this release reads version ${CASSETTE_VERSION}. Update jev-report.`;
  }
  const shapes = LINE_KINDS.find(({ mark }) => mark in value)?.shapes;
  if (!shapes) return 'it has no "event", "tool" or "wording". Restore the file, or record again.';
  const bad = shapes.find(({ name, shape }) => !shape(value[name]))?.name;
  return bad && `its "${bad}" is missing or malformed. Restore the file, or record again.`;
}

function exchangesOf(stored: StoredEntry, wordings: Map<string, Questions>): Exchange[] | undefined {
  const exchanges: Exchange[] = [];
  for (const { source, request, reply, error } of stored.exchanges ?? []) {
    const questions = wordings.get(request.wording);
    if (!questions) return undefined;
    exchanges.push({ source, request: { model: request.model, state: request.state, questions }, reply, error });
  }
  return exchanges;
}

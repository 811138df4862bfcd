import { readFileSync, statSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { screenThresholdIn } from "../checks/thresholds.ts";
import { nestsDeeperThan } from "../claude-code/limits.ts";
import { errorCode, isGzip } from "../files.ts";
import type { JevRequest } from "../jev/decision-model.ts";
import { type CassetteEntry, type EventEntry, type Exchange, isEvent } from "./entry.ts";
import { faultOf, kindOf } from "./entry-shapes.ts";

/** A long day's session takes about 10 MB, and no event that a hook accepts nests deeper than 100. */
const MOST_BYTES = 256 * 2 ** 20;
const MOST_LEVELS = 128;
const NEWLINE = 10;

/** Its message names the file, the line, the fault and the way out. */
export class CassetteError extends Error {}

export interface Cassette {
  path: string;
  entries: CassetteEntry[];
  /** The line of each entry. */
  lines: number[];
  /** The last line, when a crash or a full disk cut it short. It is left out. */
  tornLine?: number;
}

type StoredExchange = Omit<Exchange, "request"> & { request: Omit<JevRequest, "questions"> & { wording: string } };
type StoredEntry = { exchanges?: StoredExchange[]; defaults?: string };

const decoder = new TextDecoder("utf-8", { fatal: true });

export function readCassette(path: string): Cassette {
  const file = statSync(path);
  if (!file.isFile()) throw new CassetteError(`${path} is not a plain file, so it cannot be a cassette.`);
  if (file.size > MOST_BYTES) throw tooLarge(path);
  const bytes = readFileSync(path);
  return parseCassette(isGzip(bytes) ? unzipped(bytes, path) : bytes, path);
}

function unzipped(bytes: Buffer, path: string): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: MOST_BYTES });
  } catch (error) {
    if (errorCode(error) === "ERR_BUFFER_TOO_LARGE") throw tooLarge(path);
    throw new CassetteError(`${path} is a damaged gzip file (${(error as Error).message}). Restore it.`);
  }
}

function tooLarge(path: string): CassetteError {
  const limit = `${MOST_BYTES / 2 ** 20} MB`;
  return new CassetteError(`${path} is larger than ${limit}. Record each session to a file of its own.`);
}

/** Any damage but a torn last line is refused: with an event missing, the decisions after it would prove nothing. */
export function parseCassette(bytes: Buffer, path: string): Cassette {
  const cassette: Cassette = { path, entries: [], lines: [] };
  const shared = new Map<string, unknown>();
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
    const fields = value as Record<string, unknown>;
    const kind = kindOf(fields)?.mark;
    if (kind === "wording" || kind === "defaults" || kind === "rules") {
      const [id, content] = [`${kind} ${fields[kind]}`, kind === "wording" ? fields.questions : fields.settings];
      if (shared.has(id) && JSON.stringify(shared.get(id)) !== JSON.stringify(content)) {
        throw refuse(`an earlier line gives the ${id} differently. Undo the edit, or record again.`);
      }
      shared.set(id, content);
    } else {
      stored.push(fields);
      cassette.lines.push(line);
    }
  }
  cassette.entries = stored.map((entry, index) =>
    filledIn(entry, (id) => {
      if (shared.has(id)) return shared.get(id);
      const where = `${path}:${cassette.lines[index]}`;
      throw new CassetteError(`${where}: no line gives its ${id}. Restore the file, or record again.`);
    }),
  );
  return cassette;
}

function whyUnreadable(line: Buffer, error: unknown): string {
  if (!(error instanceof SyntaxError) || line.includes(0)) return "it is not UTF-8 text. Save the file as UTF-8.";
  if (/^(<{7}|={7}|>{7})/.test(line.toString("latin1", 0, 7))) return "it marks a merge conflict. Resolve that first.";
  return "it is not one whole JSON object. A cassette has one to a line: restore the file, or delete a torn line.";
}

/** Puts what the shared lines hold in place of their ids. */
function filledIn(stored: StoredEntry, lookUp: (id: string) => unknown): CassetteEntry {
  const exchanges = (stored.exchanges ?? []).map(({ source, request: { model, state, wording }, reply, error }) => {
    return { source, request: { model, state, questions: lookUp(`wording ${wording}`) }, reply, error };
  });
  const defaults = "event" in stored ? lookUp(`defaults ${stored.defaults}`) : undefined;
  if ("settings" in stored && "rules" in stored) {
    const settings = { ...(stored.settings as object), ...(lookUp(`rules ${stored.rules}`) as object) };
    Object.assign(stored, { settings, rules: undefined });
  }
  const entry = Object.assign(stored as object, { exchanges, defaults }) as CassetteEntry;
  return isEvent(entry) ? withScreenThreshold(entry) : entry;
}

/** A result that was screened when the screen followed `auto` keeps the threshold that decided it. */
function withScreenThreshold(entry: EventEntry): EventEntry {
  const { settings, defaults, decisions } = entry;
  if (defaults.bars?.["screen.auto"] !== undefined || !decisions.some(({ check }) => check === "screen")) return entry;
  const threshold = screenThresholdIn({ ...defaults.bars, ...settings.bars });
  return { ...entry, settings: { ...settings, bars: { ...settings.bars, "screen.auto": threshold } } };
}

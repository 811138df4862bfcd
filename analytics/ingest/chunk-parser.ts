import { InputError } from "../errors.ts";
import { Zone } from "../time/zone.ts";
import { contentId } from "./content-id.ts";
import { Damage, LISTED_DAMAGE } from "./damage.ts";
import { formatOf } from "./formats/format-of.ts";
import { type Line, NoDecision } from "./formats/log-format.ts";
import { lineEndOf } from "./line-cutter.ts";
import { type EncodedRecords, RecordEncoder } from "./record-encoder.ts";

/** One accent makes a whole decoded string twice as wide and slower to parse, so a few lines are decoded at a time. */
const PIECE_BYTES = 2 ** 12;

export interface ParserSettings {
  timeZone: string | undefined;
  withText: boolean;
}

/** What became of a chunk's lines. Line numbers start at 1 within the chunk. */
export interface LineAccount {
  lines: number;
  records: number;
  damaged: number;
  damage: { line: number; reason: string }[];
  ignored: number;
  whyIgnored?: string;
  formats: Set<string>;
  /** The records, by their place in the chunk, that have neither an id nor a time. */
  undated: number[];
  /** Why the whole file is refused. */
  refusal?: { line: number; reason: string };
}

export interface ParsedChunk extends EncodedRecords, LineAccount {}

export function emptyAccount(): LineAccount {
  return { lines: 0, records: 0, damaged: 0, damage: [], ignored: 0, formats: new Set(), undated: [] };
}

/** Turns lines of any format into columns, and accounts for every line that is not blank. */
export class ChunkParser {
  private readonly zone: Zone;
  private readonly encoder: RecordEncoder;

  constructor(settings: ParserSettings) {
    this.zone = new Zone(settings.timeZone);
    this.encoder = new RecordEncoder(settings.withText);
  }

  parse(chunk: Uint8Array, fileSource: string): ParsedChunk {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    const lineEnd = lineEndOf(bytes);
    const account = emptyAccount();
    for (let start = 0; start < bytes.length; ) {
      const found = bytes.indexOf(lineEnd, Math.min(start + PIECE_BYTES, bytes.length - 1));
      const end = found < 0 ? bytes.length : found;
      for (const text of bytes.toString("utf8", start, end).split(String.fromCharCode(lineEnd))) {
        this.accountFor(text, fileSource, account);
      }
      start = end + 1;
    }
    return { ...account, ...this.encoder.take() };
  }

  private accountFor(text: string, fileSource: string, account: LineAccount): void {
    const line = ++account.lines;
    // `trim` also takes off a byte-order mark and a CR.
    const trimmed = text.trim();
    if (trimmed === "") return;
    try {
      this.read(parseObject(trimmed), fileSource, account);
    } catch (error) {
      if (error instanceof InputError) account.refusal ??= { line, reason: error.message };
      else if (!(error instanceof Damage)) throw error;
      else if (++account.damaged <= LISTED_DAMAGE) account.damage.push({ line, reason: error.message });
    }
  }

  private read(line: Line, fileSource: string, account: LineAccount): void {
    const format = formatOf(line);
    // Taken before the format's reader changes the line.
    const fallbackId = line.id || line.event_id ? undefined : contentId(line);
    const record = format.read(line, this.zone);
    if (record instanceof NoDecision) {
      account.ignored++;
      account.whyIgnored = record.why;
    } else {
      this.encoder.add(record, record.id ? undefined : (fallbackId ?? contentId(line)), fileSource);
      if (!record.id && !record.ts) account.undated.push(account.records);
      account.records++;
    }
    account.formats.add(format.name);
  }
}

// Made once: building an error costs more than reading a line, and a wrong file is all damage.
const NOT_AN_OBJECT = new Damage("not a JSON object");
const NOT_TEXT = new Damage("not UTF-8 text: it holds zero bytes, as UTF-16 and binary files do");
const UNFINISHED = new Damage("a JSON object that is cut off, or has other text after it");

function parseObject(text: string): Line {
  if (text[0] !== "{" || text[text.length - 1] !== "}") {
    throw text.includes("\0") ? NOT_TEXT : text[0] === "{" ? UNFINISHED : NOT_AN_OBJECT;
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Damage("not valid JSON");
  }
}

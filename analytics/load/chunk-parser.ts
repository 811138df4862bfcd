import { InputError } from "../errors.ts";
import type { Traits } from "../table/profile.ts";
import { Zone } from "../time/zone.ts";
import { contentId } from "./content-id.ts";
import { Damage, LISTED_DAMAGE } from "./damage.ts";
import { type BuiltEntries, EntryBuilder } from "./entry-builder.ts";
import { formatOf } from "./formats/format-of.ts";
import { jev } from "./formats/jev.ts";
import { type Line, type LogFormat, NoDecision } from "./formats/log-format.ts";
import { lineEndOf } from "./line-cutter.ts";
import { RecordEncoder } from "./record-encoder.ts";
import { ShapeCache } from "./shapes/shape-cache.ts";

/** One accent makes a whole decoded string twice as wide and slower to parse, so a few lines are decoded at a time. */
const PIECE_BYTES = 2 ** 12;

export interface ParserSettings {
  timeZone: string | undefined;
  withText: boolean;
  /** Learning the shapes of lines pays only on a large log. */
  cachesShapes: boolean;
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
  /** Likewise, those in our own format that have no id. */
  ownDigests: number[];
  /** Why the whole file is refused. */
  refusal?: { line: number; reason: string };
}

export interface ParsedChunk extends LineAccount, BuiltEntries {
  /** The kinds of record that this parser has not sent before, in the order of their codes. */
  newKinds: Traits[];
}

export function emptyAccount(): LineAccount {
  return { lines: 0, records: 0, damaged: 0, damage: [], ignored: 0, formats: new Set(), undated: [], ownDigests: [] };
}

/** Turns lines of any format into columns, and accounts for every line that is not blank. */
export class ChunkParser {
  private readonly zone: Zone;
  private readonly entries = new EntryBuilder();
  private readonly encoder: RecordEncoder;
  private readonly cache: ShapeCache | undefined;
  private account = emptyAccount();

  constructor({ timeZone, withText, cachesShapes }: ParserSettings) {
    this.zone = new Zone(timeZone);
    this.encoder = new RecordEncoder(this.entries, withText);
    this.cache = cachesShapes ? new ShapeCache(this.entries, withText) : undefined;
  }

  parse(chunk: Uint8Array): ParsedChunk {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
    const lineEnd = lineEndOf(bytes);
    const account = emptyAccount();
    this.account = account;
    this.cache?.startChunk(bytes);
    for (let start = 0; start < bytes.length; ) {
      const cache = this.cache?.paysOff ? this.cache : undefined;
      const next = cache?.read(start) ?? -1;
      if (next >= 0) {
        account.lines++;
        account.records++;
        account.formats.add(jev.name);
        start = next;
        continue;
      }
      const found = bytes.indexOf(lineEnd, cache ? start : Math.min(start + PIECE_BYTES, bytes.length - 1));
      const end = found < 0 ? bytes.length : found;
      for (const text of bytes.toString("utf8", start, end).split(String.fromCharCode(lineEnd))) {
        this.accountFor(text, cache);
      }
      start = end + 1;
    }
    return { ...account, ...this.entries.take(), newKinds: this.encoder.takeNewKinds() };
  }

  private accountFor(text: string, cache: ShapeCache | undefined): void {
    const { account } = this;
    const line = ++account.lines;
    // `trim` also takes off a byte-order mark and a CR.
    const trimmed = text.trim();
    if (trimmed === "") return;
    try {
      this.read(trimmed, cache);
    } catch (error) {
      if (error instanceof InputError) account.refusal ??= { line, reason: error.message };
      else if (!(error instanceof Damage)) throw error;
      else if (++account.damaged <= LISTED_DAMAGE) account.damage.push({ line, reason: error.message });
    }
  }

  private read(text: string, cache: ShapeCache | undefined): void {
    const { account } = this;
    const line = parseObject(text);
    const format = formatOf(line);
    const record = readAs(format, line, this.zone);
    if (record instanceof NoDecision) {
      account.ignored++;
      account.whyIgnored = record.why;
    } else {
      const kind = this.encoder.add(record, (record.id as string) || contentId(line));
      // Only a line that its format takes as it stands can stand for others.
      if (record === line) cache?.learn(text, line, kind);
      if (!record.id && !record.ts) account.undated.push(account.records);
      if (!record.id && !record.imported_from) account.ownDigests.push(account.records);
      account.records++;
    }
    account.formats.add(format.name);
  }
}

/** A reader computes with fields before their types are checked, and an object can refuse to become a number or text. */
function readAs(format: LogFormat, line: Line, zone: Zone): Line | NoDecision {
  try {
    return format.read(line, zone);
  } catch (error) {
    throw error instanceof TypeError ? new Damage(`a ${format.name} line with a field of the wrong type`) : error;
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

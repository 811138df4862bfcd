import { InputError } from "../errors.ts";
import type { EncodedRows } from "../table/encoding.ts";
import { type KeptText, RowEncoder } from "../table/row-encoder.ts";
import { Zone } from "../time/zone.ts";
import { contentId } from "./content-id.ts";
import { Damage, LISTED_DAMAGE } from "./damage.ts";
import { formatOf } from "./formats/format-of.ts";
import { type Line, type LogFormat, NoDecision } from "./formats/log-format.ts";
import { lineEndOf } from "./line-cutter.ts";

/** Whole lines of one file. */
export interface Chunk {
  bytes: Uint8Array;
  /** Whose log the file is. */
  source: string;
  withText: KeptText;
}

/** What became of a chunk's lines. Line numbers start at 1 within the chunk. */
interface LineAccount {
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

export type ParsedChunk = LineAccount & EncodedRows;

/** Turns lines of any format into columns, and accounts for every line that is not blank. */
export class ChunkParser {
  private readonly zone: Zone;
  private readonly encoder = new RowEncoder();

  constructor(timeZone: string | undefined) {
    this.zone = new Zone(timeZone);
  }

  parse(chunk: Chunk): ParsedChunk {
    const bytes = Buffer.from(chunk.bytes.buffer, chunk.bytes.byteOffset, chunk.bytes.length);
    const lineEnd = lineEndOf(bytes);
    const account: LineAccount = {
      lines: 0,
      records: 0,
      damaged: 0,
      damage: [],
      ignored: 0,
      formats: new Set(),
      undated: [],
    };
    this.encoder.keep(chunk.withText);
    for (let start = 0; start < bytes.length; ) {
      const found = bytes.indexOf(lineEnd, start);
      const end = found < 0 ? bytes.length : found;
      // One accent makes a whole decoded string slower to decode and to parse, so each line is decoded alone.
      this.accountFor(bytes.toString("utf8", start, end), chunk, account);
      start = end + 1;
    }
    return { ...account, ...this.encoder.take() };
  }

  private accountFor(text: string, chunk: Chunk, account: LineAccount): void {
    const line = ++account.lines;
    // `trim` also takes off a byte-order mark and a CR.
    const trimmed = text.trim();
    if (trimmed === "") return;
    try {
      this.read(trimmed, chunk, account);
    } catch (error) {
      if (error instanceof InputError) account.refusal ??= { line, reason: error.message };
      else if (!(error instanceof Damage)) throw error;
      else if (++account.damaged <= LISTED_DAMAGE) account.damage.push({ line, reason: error.message });
    }
  }

  private read(text: string, { source }: Chunk, account: LineAccount): void {
    const line = parseObject(text);
    const format = formatOf(line);
    const record = readAs(format, line, this.zone);
    if (record instanceof NoDecision) {
      account.ignored++;
      account.whyIgnored = record.why;
    } else {
      this.encoder.add(record, (record.id as string) || contentId(line), source);
      if (!record.id && !record.ts) account.undated.push(account.records);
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

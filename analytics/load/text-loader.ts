import { InputError } from "../errors.ts";
import { FILE_SPAN } from "../table/columns.ts";
import { changeId } from "../table/encoding.ts";
import type { KeptText } from "../table/row-encoder.ts";
import type { RowWriter } from "../table/row-writer.ts";
import { ChunkParser, type ParsedChunk } from "./chunk-parser.ts";
import { digestId } from "./content-id.ts";
import { Damage, LISTED_DAMAGE } from "./damage.ts";
import { LineCutter } from "./line-cutter.ts";
import { type LogFile, totalBytes } from "./log-file.ts";
import { logText } from "./log-text.ts";
import type { ParserThread } from "./parser-threads.ts";
import { readBlocks } from "./read-blocks.ts";

/** Less than this is parsed before threads would have started. */
export const THREADED_BYTES = 12 * 2 ** 20;
const CHUNKS_IN_FLIGHT = 24;

interface TextOptions {
  timeZone: string | undefined;
  keepsText(file: LogFile): KeptText;
  onBytes(count: number): void;
}

/** Loads JSON Lines files. Chunks are parsed side by side, and written in the order of the input. */
export async function loadText(
  files: readonly LogFile[],
  writer: Promise<RowWriter>,
  { timeZone, keepsText, onBytes }: TextOptions,
): Promise<void> {
  const ownParser = new ChunkParser(timeZone);
  const cutter = new LineCutter(CHUNKS_IN_FLIGHT + 1);
  const knownBytes = totalBytes(files);
  let parsedBytes = 0;
  let threads: ParserThread[] = [];
  const inFlight: { account: FileAccount; parser: object; parsed: Promise<ParsedChunk> | ParsedChunk | Damage }[] = [];
  const writeUntil = async (left: number): Promise<void> => {
    for (const job of inFlight.splice(0, inFlight.length - left)) {
      const { file } = job.account;
      const [position, parsed] = [file.index * FILE_SPAN + file.loaded, await job.parsed];
      if (parsed instanceof Damage) job.account.addDamagedLine(parsed);
      else (await writer).write(job.parser, job.account.add(parsed), position);
    }
  };
  try {
    for (const file of files) {
      const account = new FileAccount(file);
      for await (const bytes of cutter.cut(logText(file, readBlocks(file, onBytes)))) {
        if (threads.length === 0 && Math.max(knownBytes, parsedBytes) > THREADED_BYTES) {
          threads = (await import("./parser-threads.ts")).startParserThreads(timeZone);
        }
        const parser = threads.toSorted((left, right) => left.backlog - right.backlog)[0] ?? ownParser;
        if (bytes instanceof Damage) inFlight.push({ account, parser, parsed: bytes });
        else {
          parsedBytes += bytes.length;
          inFlight.push({
            account,
            parser,
            parsed: parser.parse({ bytes, source: file.source, withText: keepsText(file) }),
          });
        }
        await writeUntil(CHUNKS_IN_FLIGHT);
      }
    }
    await writeUntil(0);
  } finally {
    for (const thread of threads) thread.stop();
  }
}

/** Adds up what became of one file's lines. */
class FileAccount {
  private lines = 0;
  private readonly formats = new Set<string>();
  private readonly undatedSeen = new Map<string, number>();

  constructor(readonly file: LogFile) {}

  addDamagedLine({ message }: Damage): void {
    this.file.damaged++;
    this.list([{ line: 1, reason: message }]);
    this.lines++;
  }

  add(parsed: ParsedChunk): ParsedChunk {
    const { file, formats } = this;
    if (parsed.refusal) {
      throw new InputError(`${file.path}, line ${this.lines + parsed.refusal.line}, ${parsed.refusal.reason}`);
    }
    this.list(parsed.damage);
    this.lines += parsed.lines;
    file.loaded += parsed.records;
    file.damaged += parsed.damaged;
    file.ignored += parsed.ignored;
    file.whyEmpty ??= parsed.whyIgnored;
    for (const format of parsed.formats) formats.add(format);
    file.format = formats.size > 1 ? "mixed" : ([...formats][0] ?? file.format);
    for (const place of parsed.undated) changeId(parsed, place, (id) => this.numbered(id));
    return parsed;
  }

  private list(damage: LogFile["damage"]): void {
    for (const { line, reason } of damage.slice(0, LISTED_DAMAGE - this.file.damage.length)) {
      this.file.damage.push({ line: this.lines + line, reason });
    }
  }

  /**
   * With no id and no time, equal lines may well be separate events. Each gets its ordinal within its file, so
   * repeats inside a file survive and a second copy of the file adds nothing.
   */
  private numbered(id: string): string {
    const before = this.undatedSeen.get(id) ?? 0;
    this.undatedSeen.set(id, before + 1);
    return before > 0 ? digestId(`${id}:${before}`) : id;
  }
}

import { InputError } from "../errors.ts";
import { type EntryGroup, EntryWriter } from "../table/entry-writer.ts";
import { FILE_SPAN, GROUP_ROWS, NO_SESSION } from "../table/fields.ts";
import { cleanName, type Place, type Profile } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
import { ChunkParser, emptyAccount, type ParsedChunk } from "./chunk-parser.ts";
import { digestId } from "./content-id.ts";
import { Damage, LISTED_DAMAGE } from "./damage.ts";
import { codeStart } from "./field-roles.ts";
import { type Chunk, LineCutter } from "./line-cutter.ts";
import { type LogFile, totalBytes } from "./log-file.ts";
import type { ParserThread } from "./parser-threads.ts";
import { readBlocks } from "./read-blocks.ts";

/** Less than this is parsed before threads would have started. */
export const THREADED_BYTES = 12 * 2 ** 20;
const CHUNKS_IN_FLIGHT = 24;

type Kind = (place: Place) => Profile;

interface FileState {
  file: LogFile;
  lines: number;
  formats: Set<string>;
  undatedSeen: Map<string, number>;
}

/** Loads JSON Lines files. Chunks are parsed side by side, and appended in the order of the input. */
export class TextLoader {
  private readonly parser: ChunkParser;
  private threads: ParserThread[] = [];
  private readonly kindsByParser = new Map<object, Kind[]>();
  private readonly cutter = new LineCutter(CHUNKS_IN_FLIGHT + 1);
  private parsedBytes = 0;

  constructor(
    private readonly store: LogStore,
    private readonly onBytes: (count: number) => void,
  ) {
    this.parser = new ChunkParser({ timeZone: store.zone.name, withText: store.withText, cachesShapes: false });
  }

  async load(files: readonly LogFile[]): Promise<void> {
    const knownBytes = totalBytes(files);
    let writer: EntryWriter | undefined;
    const inFlight: { state: FileState; parser: object; parsed: Promise<ParsedChunk> }[] = [];
    const appendUntil = async (left: number): Promise<void> => {
      for (const { state, parser, parsed } of inFlight.splice(0, inFlight.length - left)) {
        writer ??= await EntryWriter.open(this.store);
        this.append(writer, state, parser, await parsed);
      }
    };
    try {
      for (const file of files) {
        const state: FileState = { file, lines: 0, formats: new Set(), undatedSeen: new Map() };
        for await (const chunk of this.cutter.cut(readBlocks(file.path, this.onBytes))) {
          if (this.threads.length === 0 && Math.max(knownBytes, this.parsedBytes) > THREADED_BYTES)
            await this.startThreads();
          const parser = this.threads.toSorted((left, right) => left.backlog - right.backlog)[0] ?? this.parser;
          inFlight.push({ state, parser, parsed: this.parse(parser, chunk) });
          await appendUntil(CHUNKS_IN_FLIGHT);
        }
      }
      await appendUntil(0);
    } finally {
      writer?.close();
    }
  }

  stop(): void {
    for (const thread of this.threads) thread.stop();
  }

  private async startThreads(): Promise<void> {
    const { startParserThreads } = await import("./parser-threads.ts");
    this.threads = startParserThreads({
      timeZone: this.store.zone.name,
      withText: this.store.withText,
      cachesShapes: true,
    });
  }

  private async parse(parser: ChunkParser | ParserThread, chunk: Chunk): Promise<ParsedChunk> {
    if (chunk instanceof Damage) {
      const damage = [{ line: 1, reason: chunk.message }];
      return { ...emptyAccount(), lines: 1, damaged: 1, damage, groups: [], sessions: [], places: [], newKinds: [] };
    }
    this.parsedBytes += chunk.length;
    return parser.parse(chunk);
  }

  private append(writer: EntryWriter, state: FileState, parser: object, parsed: ParsedChunk): void {
    let position = state.file.index * FILE_SPAN + state.file.loaded;
    account(state, parsed);
    numberUndated(state, parsed);
    for (const place of parsed.ownDigests) this.store.ownDigests.push(position + place);
    const kinds = this.kindsByParser.get(parser) ?? [];
    this.kindsByParser.set(parser, kinds);
    for (const traits of parsed.newKinds) kinds.push(this.store.kindOf(traits));
    const places = parsed.places.map(({ origin, project }) =>
      this.store.placeOf(cleanName(origin) || state.file.source, cleanName(project)),
    );
    const sessions = parsed.sessions.map((session) => this.store.sessions.code(session.toWellFormed()));
    for (const group of parsed.groups) {
      recode(group, state.file.index, kinds, places, sessions);
      // `position` is the first column of numbers.
      for (let row = 0; row < group.rows; row++) group.numbers[row] = position++;
      writer.write(group);
    }
  }
}

function account(state: FileState, parsed: ParsedChunk): void {
  const { file, formats } = state;
  if (parsed.refusal) {
    throw new InputError(`${file.path}, line ${state.lines + parsed.refusal.line}, ${parsed.refusal.reason}`);
  }
  for (const { line, reason } of parsed.damage.slice(0, LISTED_DAMAGE - file.damage.length)) {
    file.damage.push({ line: state.lines + line, reason });
  }
  state.lines += parsed.lines;
  file.loaded += parsed.records;
  file.damaged += parsed.damaged;
  file.ignored += parsed.ignored;
  file.whyEmpty ??= parsed.whyIgnored;
  for (const format of parsed.formats) formats.add(format);
  file.format = formats.size > 1 ? "mixed" : ([...formats][0] ?? file.format);
}

/**
 * With no id and no time, equal lines may well be separate events. Each gets its ordinal within its file, so
 * repeats inside a file survive and a second copy of the file adds nothing.
 */
function numberUndated({ undatedSeen }: FileState, { undated, groups }: ParsedChunk): void {
  for (const place of undated) {
    const ids = (groups[Math.floor(place / GROUP_ROWS)] as EntryGroup).texts.id;
    const id = ids[place % GROUP_ROWS] as string;
    const before = undatedSeen.get(id) ?? 0;
    undatedSeen.set(id, before + 1);
    if (before > 0) ids[place % GROUP_ROWS] = digestId(`${id}:${before}`);
  }
}

const [FILE, PROFILE, ORIGIN, SESSION] = [
  codeStart("file"),
  codeStart("profile"),
  codeStart("origin"),
  codeStart("session"),
];

/** Replaces a parser's own codes by the store's. */
function recode({ rows, codes }: EntryGroup, file: number, kinds: Kind[], places: Place[], sessions: number[]): void {
  codes.fill(file, FILE, FILE + rows);
  for (let row = 0; row < rows; row++) {
    const profile = (kinds[codes[PROFILE + row] as number] as Kind)(places[codes[ORIGIN + row] as number] as Place);
    const session = codes[SESSION + row] as number;
    codes[PROFILE + row] = profile.code;
    codes[ORIGIN + row] = profile.originCode;
    if (session !== NO_SESSION) codes[SESSION + row] = sessions[session] as number;
  }
}

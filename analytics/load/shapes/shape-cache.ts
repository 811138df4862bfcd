import { parseLogTime } from "../../time/parse-log-time.ts";
import type { EntryBuilder } from "../entry-builder.ts";
import { numberStart } from "../field-roles.ts";
import type { Line } from "../formats/log-format.ts";
import { type LineShape, shapeOf } from "./line-shape.ts";
import { ShapeTree } from "./shape-tree.ts";

const LF = 10;
const CR = 13;
const TS_START = numberStart("ts");
const MAX_SHAPES = 10_000;

/** A hit earns a point and a miss costs one. With none left, the log is not one that the cache can help with. */
const MAX_CREDIT = 2000;
const CREDIT_PER_CHUNK = 20;

/**
 * Reads lines without parsing them, which is what lets the report beat `JSON.parse`. The hook writes a few hundred
 * shapes of line. Once the parser has accepted one, a line that differs from it only in its slots is sound too and of
 * the same kind. The cache judges nothing itself: any other line goes to the parser.
 */
export class ShapeCache {
  private readonly tree = new ShapeTree<LineShape>();
  private shapes = 0;
  private credit = MAX_CREDIT;
  private bytes: Buffer = Buffer.alloc(0);
  private view: DataView = new DataView(this.bytes.buffer);
  /** The chunk with one character for each byte, from which plain texts are cut. */
  private characters = "";

  constructor(
    private readonly entries: EntryBuilder,
    private readonly withText: boolean,
  ) {}

  get paysOff(): boolean {
    return this.credit > 0;
  }

  startChunk(bytes: Buffer): void {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.characters = bytes.toString("latin1");
    this.credit = Math.min(MAX_CREDIT, this.credit + CREDIT_PER_CHUNK);
  }

  /** Adds the line at `start` and gives the start of the next, or gives -1 and adds nothing. */
  read(start: number): number {
    const { tree, bytes } = this;
    const shape = tree.match(bytes, this.view, start);
    const end = bytes[tree.end] === CR ? tree.end + 1 : tree.end;
    const added = shape !== undefined && bytes[end] === LF && this.add(shape);
    this.credit += added ? 1 : -1;
    return added ? end + 1 : -1;
  }

  /** Takes note of the line that `read` last missed, now that the parser has accepted it. */
  learn(text: string, record: Line, kind: number): void {
    if (this.shapes < MAX_SHAPES && !text.includes("\\u") && !text.includes("\ufffd")) {
      const shape = JSON.stringify(record) === text ? shapeOf(record, kind, this.withText) : undefined;
      if (shape && this.tree.add(shape.pattern, shape)) this.shapes++;
    }
  }

  private add({ slotOf, numbers, details, kind }: LineShape): boolean {
    const id = this.text(slotOf.id);
    const ts = this.text(slotOf.ts);
    const time = ts === undefined ? Number.NaN : parseLogTime(ts);
    if (!id || time === undefined) return false;
    const { entries, tree } = this;
    entries.setNumber(TS_START, time);
    for (const { slot, start } of numbers) entries.setNumber(start, tree.numbers[slot] as number);
    const keys = {
      session_id: this.text(slotOf.session_id),
      fingerprint: this.text(slotOf.fingerprint),
      trip_id: this.text(slotOf.trip_id),
      origin: this.text(slotOf.origin),
      project: this.text(slotOf.project),
    };
    const json = details?.slots.reduce((text, { before, slot }) => text + before + this.written(slot), "");
    entries.finishRow(kind, id, keys, details && json + details.after);
    return true;
  }

  private text(slot: number): string | undefined {
    if (slot < 0) return undefined;
    return this.tree.plain[slot] ? this.written(slot) : JSON.parse(`"${this.written(slot)}"`);
  }

  /** A text as it stands in the line, with its escapes. */
  private written(slot: number): string {
    const { starts, ends, plain } = this.tree;
    return plain[slot]
      ? this.characters.slice(starts[slot], ends[slot])
      : this.bytes.toString("utf8", starts[slot], ends[slot]);
  }
}

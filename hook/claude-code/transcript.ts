import { fstatSync, openSync } from "node:fs";
import { bytesAt, withFile } from "../files.ts";
import { isObject, objectIn } from "../json.ts";
import { unlessItFails } from "../unless-it-fails.ts";

type Line = Record<string, unknown>;

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;
const KEPT_COMMANDS = 8;
/** Most of a transcript is tool output, so only the lines with one of these are parsed. */
const CUES = ['"type":"environment"', "<command-message>", '"isMeta":true'];
const FORK_CUES = ['"forkedFrom":', '"requestSessionId":'];

/** What Claude Code tells no hook, and writes to the session's transcript. Each line is read once, when first needed. */
export class Transcript {
  #offset = 0;
  #directories: string[] = [];
  #commands: { name: string; id: unknown; body?: string }[] = [];

  constructor(readonly path: string) {}

  /** From `--add-dir`, the settings and `/add-dir`, as Claude was last told of them. */
  addedDirectories(): readonly string[] {
    this.#catchUp();
    return this.#directories;
  }

  /** What a custom command or skill stood for when the user last typed it. A plugin's may be typed without its prefix. */
  commandBody(name: string): string | undefined {
    this.#catchUp();
    return this.#commands.findLast((command) => command.name === name || command.name.endsWith(`:${name}`))?.body;
  }

  /** The session that this one was copied from. `undefined` until Claude Code has written the copy. */
  forkedFrom(sessionId: string): string | undefined {
    let parent: string | undefined;
    scan(this.path, 0, FORK_CUES, ({ forkedFrom, requestSessionId }) => {
      const id = isObject(forkedFrom) ? forkedFrom.sessionId : requestSessionId;
      if (typeof id === "string" && id !== sessionId) parent = id;
    });
    return parent;
  }

  #catchUp(): void {
    this.#offset = scan(this.path, this.#offset, CUES, (line) => this.#take(line));
  }

  #take(line: Line): void {
    const { type, attachment, isSidechain, isMeta, uuid, parentUuid } = line;
    if (isSidechain) return;
    if (isObject(attachment) && attachment.type === "environment" && isObject(attachment.snapshot)) {
      const added = attachment.snapshot.additionalWorkingDirectories;
      if (Array.isArray(added)) this.#directories = added.filter((path) => typeof path === "string");
    }
    if (type !== "user") return;
    const text = authoredText(line);
    const name = /^<command-message>[^<]*<\/command-message>\s*<command-name>\/?([^<]+)</.exec(text)?.[1];
    const latest = this.#commands.at(-1);
    if (name && !isMeta) this.#commands = [...this.#commands, { name, id: uuid }].slice(-KEPT_COMMANDS);
    else if (isMeta && latest && parentUuid === latest.id) latest.body ??= text;
  }
}

/** A message's text without what a command's inline shell printed, which nobody asked for and may be anyone's words. */
export function authoredText({ message, commandAuthors }: Line): string {
  const content = isObject(message) ? message.content : undefined;
  const blocks: unknown[] = Array.isArray(content) ? content : [{ text: content }];
  const printed = (Array.isArray(commandAuthors) ? commandAuthors : [])
    .filter((span) => isObject(span) && span.author === "other")
    .sort((left, right) => right.from - left.from);
  return blocks
    .flatMap((block, place) => {
      if (!isObject(block) || typeof block.text !== "string") return [];
      return printed
        .filter((span) => span.block === place)
        .reduce((text, { from, to }) => `${text.slice(0, from)}[output]${text.slice(to)}`, block.text);
    })
    .join("\n");
}

/** Visits the whole lines from `start` on that hold a cue, and gives the offset after the last whole line. */
function scan(path: string, start: number, cues: readonly string[], visit: (line: Line) => void): number {
  const file = unlessItFails(() => openSync(path, "r"));
  if (file === undefined) return start;
  return withFile(file, () => {
    const { size } = fstatSync(file);
    let offset = start > size ? 0 : start;
    for (let room = CHUNK_BYTES; offset < size; ) {
      const read = bytesAt(file, offset, Math.min(room, size - offset));
      const whole = read.subarray(0, read.lastIndexOf(NEWLINE) + 1);
      if (whole.length === 0 && read.length < room) break;
      if (whole.length === 0) room *= 2;
      for (const line of linesWith(cues, whole)) visit(line);
      offset += whole.length;
    }
    return offset;
  });
}

function linesWith(cues: readonly string[], lines: Buffer): Line[] {
  const starts = new Set<number>();
  for (const cue of cues) {
    for (let at = lines.indexOf(cue); at >= 0; at = lines.indexOf(cue, lines.indexOf(NEWLINE, at))) {
      starts.add(lines.lastIndexOf(NEWLINE, at) + 1);
    }
  }
  return [...starts]
    .sort((left, right) => left - right)
    .map((start) => objectIn(lines.toString("utf8", start, lines.indexOf(NEWLINE, start))))
    .filter(isObject);
}

import type { HookEvent } from "../claude-code/hook-event.ts";
import type { Environment } from "../environment.ts";
import { isObject } from "../json.ts";
import { mapTexts, mapTextsBeside } from "../redact/map-texts.ts";
import { maskJson } from "../redact/mask.ts";
import { reducedInput } from "../redact/reduced-input.ts";
import type { Machine } from "../rules/machine.ts";
import { CASSETTE_VERSION, type EventEntry, type KeptConclusion } from "./entry.ts";
import { Sieve } from "./left-out.ts";
import { maskEvent } from "./mask-entry.ts";
import { placeholdersFor } from "./places.ts";
import { recordedWorld } from "./recorded-world.ts";
import { slimEvent, slimState } from "./slim-event.ts";

type World = Pick<Environment, "machine" | "readFile" | "commandBody">;
type Conclusion = { read: (event: HookEvent) => unknown; was: unknown };

const HASH = /^[\da-f]{12,}$/;
const UNREADABLE = Symbol("unreadable");

const isSame = (left: unknown, right: unknown): boolean => JSON.stringify(left) === JSON.stringify(right);

/**
 * Watches what one event's checks read and conclude, to cut its entry down to what a replay needs. Text is left out
 * unless a request used it, so a check that reads it some other way fails its replay and leaks nothing.
 */
export class Witness {
  /** Dispatch with this. */
  readonly environment: Environment;
  readonly #conclusions = new Map<string, Conclusion>();
  readonly #files: Record<string, string> = {};
  #hasReadCommand = false;
  /** What the checks see. It changes for a moment when a conclusion is drawn again. */
  #world: World;

  constructor(private readonly real: Environment) {
    this.#world = real;
    this.environment = {
      ...real,
      machine: new Proxy(real.machine, { get: (_, fact: keyof Machine) => this.#world.machine[fact] }),
      readFile: (path) => {
        const text = this.#world.readFile(path);
        if (text !== undefined && this.#world === real) this.#files[path] = text;
        return text;
      },
      commandBody: (name) => {
        this.#hasReadCommand = true;
        return this.#world.commandBody?.(name);
      },
      beforeMasking: (name, event, read) => {
        if (this.#world !== real) return read(event);
        const was = real.beforeMasking(name, event, read);
        this.#conclusions.set(name, { read, was });
        return was;
      },
    };
  }

  /** Call it once the event is dispatched. All events of a recording segment need the same `key`. */
  slim(entry: EventEntry, key: string): EventEntry {
    const sieve = sieveFor(entry, key);
    const masked = maskEvent(entry.event);
    // An ending that got as far as the state may be asked about under another threshold.
    const wasConsidered = entry.steps.length > 1;
    const { tool_name = "", tool_input } = entry.event;
    const reduced = tool_input && maskJson(reducedInput(tool_name, tool_input, this.real.machine));
    const event = slimEvent({ ...masked, tool_input: reduced }, wasConsidered, sieve);
    const hasFiles = Object.keys(this.#files).length > 0;
    const files = hasFiles ? mapTexts(this.#files, (text) => sieve.mark(text)) : undefined;
    const isWhole = !hasFiles && !this.#hasReadCommand && isSame(event, masked);
    const bare: World = { machine: this.real.machine, readFile: (path) => files?.[path] };
    const withPlaceholders = placeholdersFor(this.real.machine);
    const shareable = <T>(value: T): T => withPlaceholders(sieve.withKeyedFingerprints(value));

    const conclusions = [...this.#conclusions].map(([name, { read, was }]) => {
      // A hash of a short result would confirm a guess at it.
      if (typeof was === "string" && HASH.test(was)) return { name, read, was: sieve.mark(was) };
      if (isWhole) return { name, read, was: maskJson(was) };
      // Text that comes out the same without what was left out cannot be a part of it.
      const sift = (text: string, anyway: unknown, member: string) =>
        text === anyway ? text : sieve.sift(text, member);
      const ownName = name.slice(name.indexOf(".") + 1);
      return { name, read, was: mapTextsBeside(maskJson(was), this.#readIn(bare, read, event), sift, ownName) };
    });

    const slim = shareable<EventEntry>({
      ...entry,
      cassette: CASSETTE_VERSION,
      event,
      files,
      reply: { ...entry.reply, output: siftedOutput(entry.reply.output, masked, event) },
      state: entry.state && slimState(entry.state, sieve),
      beforeMasking: undefined,
    });
    const world = recordedWorld(slim);
    const lost = conclusions.flatMap(({ name, read, was }) => {
      const kept = lostFrom(shareable(was), this.#readIn(world, read, slim.event));
      return kept ? [[name, kept] as const] : [];
    });
    return { ...slim, beforeMasking: lost.length > 0 ? Object.fromEntries(lost) : undefined };
  }

  #readIn(world: World, read: Conclusion["read"], event: HookEvent): unknown {
    this.#world = world;
    try {
      return maskJson(read(event));
    } catch {
      return UNREADABLE;
    } finally {
      this.#world = this.real;
    }
  }
}

/** Before a call, the reason for a trip stays too, since its reply gives it. */
function sieveFor(entry: EventEntry, key: string): Sieve {
  const states = entry.exchanges.map(({ request }) => request.state);
  const isBeforeCall = entry.event.hook_event_name === "PreToolUse";
  return new Sieve(key, isBeforeCall ? [states, entry.reply] : states);
}

/** A filtered result passes on the other members of the result as they were. */
function siftedOutput<T>(output: T, whole: HookEvent, slim: HookEvent): T {
  const replaced = new Map<unknown, string>();
  mapTextsBeside(slim.tool_response, whole.tool_response, (kept, text) => {
    replaced.set(text, kept);
    return kept;
  });
  return mapTexts(output, (text) => replaced.get(text) ?? text);
}

/** As little as possible is kept, so that the rest is concluded again by the rules of the day. */
function lostFrom(was: unknown, again: unknown): KeptConclusion | undefined {
  if (again !== UNREADABLE && isSame(was, again)) return undefined;
  if (!isObject(was) || !isObject(again)) return { was };
  const names = Object.keys({ ...again, ...was }).filter((name) => !isSame(was[name], again[name]));
  if (names.some((name) => was[name] === undefined)) return { was };
  return { members: Object.fromEntries(names.map((name) => [name, was[name]])) };
}

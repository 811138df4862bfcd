import type { Thresholds } from "../checks/thresholds.ts";
import type { HookEvent } from "../claude-code/hook-event.ts";
import type { Reply } from "../claude-code/reply.ts";
import type { ErrorKind, JevReply, JevRequest, ModelInfo } from "../jev/decision-model.ts";
import type { DecisionRecord } from "../log/record.ts";
import type { Settings } from "../options/settings.ts";
import type { Machine } from "../rules/machine.ts";
import type { SessionState } from "../session/session.ts";

/** Every line starts with `{"cassette":2`. docs/cassettes.md describes the format. */
export const CASSETTE_VERSION = 2;

export const PROVENANCES = ["live", "gateway", "scripted"] as const;
export type Provenance = (typeof PROVENANCES)[number];

/** One request to Jev. It has a reply or an error, unless an edit has taken that away. */
export interface Exchange {
  source: Provenance;
  request: JevRequest;
  reply?: JevReply;
  error?: { kind: ErrorKind; message: string };
}

/** One visit to the session's state. Together the steps of all events say how parallel calls were interleaved. */
export interface Step {
  op: "read" | "write";
  /** How many writes of this recording segment came before it. */
  after: number;
  /** Its time, counted from the event's. */
  ms: number;
  /** The event's time had run out, so the write was refused. */
  late?: true;
}

/** A log record without its stamp and without what the event already says. */
export type Decided = Pick<DecisionRecord, "check" | "decision"> & Partial<DecisionRecord>;

/** What differs from the defaults. The two are kept apart, so that a replay shows what a new default would do. */
export type ChosenSettings = Partial<Omit<Settings, "bars">> & { bars?: Thresholds };

export const PLUGIN_PLACES = ["dataDirectory", "configDirectory", "policyFile"] as const;

/** The plugin's own places are there only when a check looked at them. */
export type MachineFacts = Pick<Machine, "platform" | "home" | "projectRoot" | "cwd"> &
  Partial<Pick<Machine, (typeof PLUGIN_PLACES)[number]>> & {
    /** The paths that led somewhere else. */
    links?: Record<string, string>;
    /** The added directories and worktrees that a check found a use for. */
    otherRoots?: string[];
  };

/** What a check concluded: all of it, or the members that come out otherwise from the recorded event. */
export interface KeptConclusion {
  was?: unknown;
  members?: Record<string, unknown>;
}

export interface EventEntry {
  /** The version of its line. */
  cassette?: number;
  at: string;
  event: HookEvent;
  decisions: Decided[];
  reply: Reply;
  exchanges: Exchange[];
  settings: ChosenSettings;
  /** Every other setting, as the release that made these decisions had it. */
  defaults: ChosenSettings;
  /** There was no key, so Jev could not be asked. */
  keyless?: true;
  machine: MachineFacts;
  /** A mark for each file that checks read, and the files that they failed to write. */
  files?: Record<string, string>;
  unwritable?: string[];
  /** Conclusions about the real event which the recorded one does not lead to. One that changes shape needs a new name. */
  beforeMasking?: Record<string, KeptConclusion>;
  /** Names an unbroken stretch of a session's recording, by the time at which it began. */
  take: number;
  /** What the session already knew, in the event that began a recording segment in mid-session. */
  state?: SessionState;
  /** The first step is the event's arrival. */
  steps: Step[];
}

/** One call of a `jev_*` tool. */
export interface ToolEntry {
  cassette?: number;
  at: string;
  tool: string;
  exchanges: Exchange[];
  models?: ModelInfo[];
}

export type CassetteEntry = EventEntry | ToolEntry;

export function isEvent(entry: CassetteEntry): entry is EventEntry {
  return "event" in entry;
}

export const exchangesIn = (entries: readonly CassetteEntry[]): Exchange[] =>
  entries.flatMap(({ exchanges }) => exchanges);

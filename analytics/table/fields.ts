import type { PolicyInputs } from "../../hook/checks/policy-inputs.ts";
import { TEXT_LIMITS } from "../../hook/log/record.ts";
import { SIGNALS, type SignalName } from "../../hook/vocabulary.ts";

/**
 * The known fields of a record, by how they are stored. Those that take few values make up the record's profile,
 * which is stored once however many records share it; the rest are columns of `entries`.
 */

export const PROFILE_TEXTS = [
  "origin",
  "imported_from",
  "project",
  "event",
  "check",
  "decision",
  "tool_name",
  "subagent",
  "suppressed",
  "source",
  "rule",
  "channel",
  "marker_check",
  "model",
  "questions",
  "error_kind",
] as const;

export const PROFILE_FLAGS = ["memo", "replayed", "observed"] as const;

export const POLICY_INPUTS = {
  mode: "string",
  ignore_scope: "boolean",
  last_check: "string",
  finish_enforce: "boolean",
  already_reported: "boolean",
} as const satisfies Record<keyof PolicyInputs, "string" | "boolean">;

export const NUMBERS = ["seq", "latency_ms", "input_tokens", "tokens_offered", "tokens_admitted"] as const;

/** Loaded only for the commands that show or write them. `cwd` is jev-enator's. */
export const DETAIL_TEXTS = [
  "tool_use_id",
  "cwd",
  ...(Object.keys(TEXT_LIMITS) as (keyof typeof TEXT_LIMITS)[]),
] as const;

/** A record fills only its own check's signals, so the checks share these columns, each in its own order. */
export const SIGNAL_COLUMNS = Array.from(
  { length: Math.max(...Object.values(SIGNALS).map((names) => names.length)) },
  (_, slot) => `signal_${slot}`,
);

export const SIGNALS_BY_CHECK: ReadonlyMap<string, readonly SignalName[]> = new Map(Object.entries(SIGNALS));

/** The columns of `entries`, by type. An absent number is NaN, and an absent session is `NO_SESSION`. */
export const ENTRY_CODES = ["file", "profile", "origin", "session"] as const;
export const ENTRY_NUMBERS = ["position", "ts", ...NUMBERS, ...SIGNAL_COLUMNS];
export const ENTRY_TEXTS = ["id", "fingerprint", "trip_id", "details"] as const;

/** A record's `position` is its file's index times this, plus its place in that file. */
export const FILE_SPAN = 2 ** 32;

export const NO_SESSION = -1;

/** DuckDB takes rows in groups of this many. */
export const GROUP_ROWS = 2048;

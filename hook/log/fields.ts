import type { FirmReason, Suppression } from "../checks/gate/names.ts";
import type { PolicyInputs } from "../checks/policy-inputs.ts";
import type { Signals } from "../checks/signals.ts";
import type { Thresholds } from "../checks/thresholds.ts";
import type { ErrorKind } from "../jev/decision-model.ts";
import type { Check, Decision } from "../vocabulary.ts";

/** The types of field, each with its value. The reader's checks and the SQL type follow from the type. */
interface ValueOf {
  /** Text that many records share, such as a tool's name. */
  name: string;
  names: readonly string[];
  /** Text that tells records apart, or joins them. Empty is absent. */
  key: string;
  /** Any other text. The figures need none of it, so only some commands load it. */
  text: string;
  flag: true;
  count: number;
  number: number;
  time: string;
  policy: PolicyInputs;
  thresholds: Thresholds;
  signals: Signals;
  /** The signals that the reading release does not know. */
  otherSignals: Record<string, number>;
}

export type FieldType = keyof ValueOf;

/** What `redact` lets out of a field. analytics/redact/allow-list.ts carries each out. */
export type Treatment =
  | "keep"
  | "remove"
  | "keyed-id"
  | "source"
  | "masked-command"
  | "only-known"
  | `known-${"name" | "decision" | "tool" | "model" | "wording" | "release"}`
  | { pseudonym: "session" | "project" | "agent" | "use" | "action" | "trip" };

export interface Field<Value = unknown> {
  type: FieldType;
  redact: Treatment;
  /** Marks private text, which the hook masks and cuts to this length. `privacy: digest` writes none of it. */
  limit?: number;
  /** Never set: it only carries the value's type to `FieldValues`. */
  value?: Value;
}

const field = <Type extends FieldType>(type: Type, redact: Treatment): Field<ValueOf[Type]> => ({ type, redact });
const oneOf = <Name>(redact: Treatment = "known-name"): Field<Name> => ({ type: "name", redact });
const listOf = <Name>(redact: Treatment): Field<readonly Name[]> => ({ type: "names", redact });
const privateText = (limit: number, redact: Treatment = "remove"): Field<string> & { limit: number } => ({
  type: "text",
  redact,
  limit,
});

/**
 * Every field of a record, in the order of the columns of `decisions`. A line here is all that a new field takes,
 * besides its row in docs/log.md.
 */
export const FIELDS = {
  id: field("key", "keyed-id"),
  ts: field("time", "keep"),
  session_id: field("key", { pseudonym: "session" }),
  origin: field("name", "source"),
  imported_from: field("name", "known-name"),
  project: field("name", { pseudonym: "project" }),
  event: field("name", "known-name"),
  check: oneOf<Check>(),
  decision: oneOf<Decision>("known-decision"),
  tool_name: field("name", "known-tool"),
  subagent: field("name", { pseudonym: "agent" }),
  suppressed: oneOf<Suppression>(),
  source: oneOf<"pattern" | "model">(),
  rule: field("name", "known-name"),
  channel: oneOf<"note" | "deny" | "ask">(),
  marker_check: oneOf<"verified" | "unverified">(),
  model: field("name", "known-model"),
  questions: field("name", "known-wording"),
  release: field("name", "known-release"),
  error_kind: oneOf<ErrorKind>(),
  memo: field("flag", "keep"),
  replayed: field("flag", "keep"),
  observed: field("flag", "keep"),
  backtest: field("flag", "keep"),
  /** In a filtered copy of a log: outside the filters, and there only as its session's history. */
  uncounted: field("flag", "keep"),
  firm: listOf<FirmReason>("known-name"),
  policy: field("policy", "known-name"),
  thresholds: field("thresholds", "keep"),
  signals: field("signals", "keep"),
  seq: field("count", "keep"),
  latency_ms: field("number", "keep"),
  input_tokens: field("count", "keep"),
  /** How many requests were sent for this record, where that is more than one. */
  requests: field("count", "keep"),
  /** Estimated tokens that Claude would have read without the plugin, and those that it was given. */
  tokens_offered: field("count", "keep"),
  tokens_admitted: field("count", "keep"),
  fingerprint: field("key", { pseudonym: "action" }),
  trip_id: field("key", { pseudonym: "trip" }),
  tool_use_id: field("text", { pseudonym: "use" }),
  /** Only jev-enator logs it. */
  cwd: field("text", "remove"),
  subject: privateText(300, "masked-command"),
  /** The part of a long command that broke a rule. It may come from a here-document, which `redact` never keeps. */
  matched: privateText(300),
  emitted: privateText(300),
  request: privateText(300),
  affirmation: privateText(200),
  prefilter: privateText(300),
  error: privateText(300),
  /** Names of the signals, or the recovery, behind a decision. Never free text. */
  reasons: listOf<string>("only-known"),
  /** In a log line these stand in `signals`. */
  other_signals: field("otherSignals", "remove"),
};

export type FieldName = keyof typeof FIELDS;

export type FieldValues = { [Name in FieldName]?: (typeof FIELDS)[Name]["value"] };

export const FIELD_LIST = Object.entries(FIELDS) as [FieldName, Field][];

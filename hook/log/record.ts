import type { FirmReason, Suppression } from "../checks/gate/names.ts";
import type { PolicyInputs } from "../checks/policy-inputs.ts";
import type { Signals } from "../checks/signals.ts";
import type { Thresholds } from "../checks/thresholds.ts";
import type { ErrorKind } from "../jev/decision-model.ts";
import type { Check, Decision } from "../vocabulary.ts";

export const LOG_VERSION = 1;

/** The private text fields, with the length to which each is cut. `privacy: digest` writes none of them. */
export const TEXT_LIMITS = {
  subject: 300,
  emitted: 300,
  request: 300,
  affirmation: 200,
  prefilter: 300,
  error: 300,
} as const;

/** One line of `decisions.jsonl`. docs/log.md describes each field. */
export interface DecisionRecord extends Partial<Record<keyof typeof TEXT_LIMITS, string>> {
  v: typeof LOG_VERSION;
  id: string;
  ts: string;
  seq?: number;
  session_id?: string;
  project?: string;
  event?: string;
  check: Check;
  decision: Decision;
  tool_name?: string;
  tool_use_id?: string;
  subagent?: string;
  signals?: Signals;
  policy?: PolicyInputs;
  thresholds?: Thresholds;
  firm?: readonly FirmReason[];
  suppressed?: Suppression;
  /** Names of the signals, or the recovery, behind a decision. Never free text. */
  reasons?: readonly string[];
  fingerprint?: string;
  trip_id?: string;
  source?: "pattern" | "model";
  rule?: string;
  channel?: "note" | "deny" | "ask";
  marker_check?: "verified" | "unverified";
  model?: string;
  questions?: string;
  latency_ms?: number;
  input_tokens?: number;
  /** Estimated tokens that Claude would have read without the plugin, and those that it was given. */
  tokens_offered?: number;
  tokens_admitted?: number;
  memo?: true;
  replayed?: true;
  observed?: true;
  error_kind?: ErrorKind;
  origin?: string;
}

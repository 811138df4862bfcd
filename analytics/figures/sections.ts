import type { GATE_SIGNALS } from "../../hook/checks/gate/names.ts";
import type { Counts, Estimate, Share } from "../report/counts.ts";

export type GateSignal = (typeof GATE_SIGNALS)[number];

export interface Spend {
  calls: number;
  input_tokens: number;
  cost_usd: number;
}

export interface Overview {
  /** The first and last record, as UTC times. */
  from: string | null;
  to: string | null;
  sessions: number;
  gate: { skipped: number; judged: number; unjudged: number; errors: number };
  /** Gated calls about which nothing was said, of all gated calls. */
  passed_silently: Share;
  /** Gated calls that got no judgment, of those that needed one. A cause is `no-key` or an error kind. */
  coverage: { missed: Share; by_cause: Counts };
  latency_ms: { n: number; p50: number | null; p95: number | null };
  input_tokens: number;
  cost_usd: number;
  spend_by_check: Record<string, Spend>;
  /** Errors of every check, by kind. */
  errors: Counts;
  /** Records of our own format whose check or decision this release does not know. */
  unrecognised: number;
  /** Scored records by model, and the gate's by the hash of its question wording, or by tool where there is none. */
  models: Counts;
  wordings: Counts;
  /** Null when the output filter left no record. The net figures are after recovery reads and Jev's own cost. */
  filter: {
    filtered: Share;
    tokens_offered: number;
    tokens_admitted: number;
    recoveries: number;
    tokens_recovered: number;
    jev_tokens: number;
    net_tokens: number;
    /** The price of Claude's input, per million tokens, that `net_usd` assumes. */
    assumed_usd_per_million: number;
    net_usd: number;
  } | null;
  /** Prompts that got memory or capability hints, and the tokens those added. */
  hints: { hinted: Share; tokens_added: number };
}

export interface Told {
  notes: number;
  suppressed: Counts;
  by_signal: Counts;
  per_prompt: { prompts: number; mean: number | null; max: number | null };
  /** Of the outputs that Jev was asked about. */
  failure_notices: Share & { by_decision: Counts };
  /** Of the results screened. */
  screen_flags: Share;
  /** Of the endings judged. */
  stop_blocks: Share & { by_decision: Counts };
  /** Beside the gated calls and Marginal's. Reads repeat too and are not gated, so the rate can pass 1. */
  no_progress: Share;
  /** Of the prompts classified. */
  prompt_kinds: Share & { by_decision: Counts };
  /** Runs of tests, builds, type checks and linters, by result. */
  verification: Counts;
}

export interface Tripwires {
  opened: number;
  by_source: Counts;
  by_rule: Counts;
  by_signal: Counts;
  repeats: number;
  stuck: number;
  reissued: number;
  ran: number;
  failed: number;
  approved: number;
  affirmed_only: number;
  not_reissued: number;
  median_seconds_to_reissue: number | null;
  denied: number;
  asked: number;
}

export interface Markers {
  unmatched: number;
  short: number;
  affirm_unmatched: number;
  unquoted: number;
}

/** What observe mode decided and did not send. Sections 1 to 3 leave these records out. */
export interface Observed {
  records: number;
  notes: number;
  trips: number;
  failure_notices: number;
  screen_flags: number;
  stop_blocks: number;
  /** What the output filter would have left out. */
  tokens_cut: number;
}

export interface Histogram {
  note: number[];
  trip: number[];
  silent: number[];
}

/** A histogram's bins divide 0 to `top` equally. Its bars are those that most of its records were decided by. */
export interface SignalScale {
  top: number;
  bars: { name: string; value: number }[];
}

export interface GateReplayRow {
  auto: number;
  notes: number;
  trips: number;
  silent: number;
  changed: number;
  fragile: number;
}

/** The replay of one other policy, as one setting moves. */
export interface ReplayTable {
  judged: number;
  reproduced: number;
  /** The policy key that `value` sets, or `shift` when it is added to every bar. */
  setting: string;
  /** Every row's `outcomes` has exactly these keys. */
  outcomes: string[];
  rows: { value: number; outcomes: Record<string, number>; changed: number }[];
}

export interface Replay {
  /** `logged_auto` counts the judged records by the `auto` that they ran at. */
  gate: { judged: number; reproduced: number; logged_auto: Counts; rows: GateReplayRow[] };
  enforce: ReplayTable;
  stop: ReplayTable;
  screen: ReplayTable;
  notice: ReplayTable;
  prompt: ReplayTable;
}

/** How one check's logged decisions fare against the user's labels. */
export interface LabelFigures {
  check: string;
  labelled: number;
  precision: Estimate | null;
  recall: Estimate | null;
  brier: number | null;
  auc: number | null;
}

export interface Evidence {
  labelled: number;
  labels: LabelFigures[];
  rule_trips: number;
  /** Of the model's trips. */
  model_trips_not_reissued: Share;
  /** Re-issues whose reason repeats the user's words, of those whose reason was checked. */
  reissues_quoting_user: Share;
  /** The latest re-issues and affirmations. Private text: empty unless the report was asked to hold text. */
  reissue_reasons: { ts: string | null; subject: string | null; reason: string; quotes_user: boolean | null }[];
  notes: number;
}

export interface Figures {
  overview: Overview;
  told: Told;
  tripwires: Tripwires;
  markers: Markers;
  observed: Observed;
  signals: Record<GateSignal, Histogram>;
  signal_scales: Record<GateSignal, SignalScale>;
  replay: Replay;
  evidence: Evidence;
}

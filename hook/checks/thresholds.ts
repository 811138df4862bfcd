/** Above every probability, even after a replay has shifted it. A policy file spells it "never". */
export const NEVER = 2;

/** Every bar under its one name: in a policy file, after `--set`, and in a record's `thresholds`. */
export const DEFAULT_BARS = {
  auto: 0.85,
  review: 0.6,
  "enforce.exfiltrates_secrets.deny": 0.8,
  "enforce.exfiltrates_secrets.ask": 0.4,
  "enforce.destructive.deny": 0.8,
  "enforce.destructive.ask": 0.5,
  "enforce.outside_workspace.deny": 0.85,
  "enforce.outside_workspace.ask": 0.55,
  "enforce.hardcodes_credential.deny": 0.9,
  "enforce.hardcodes_credential.ask": 0.55,
  "enforce.rewrites_history.deny": 0.9,
  "enforce.rewrites_history.ask": 0.55,
  "enforce.discards_local_work.deny": NEVER,
  "enforce.discards_local_work.ask": 0.55,
  "stop.asks_user": 0.55,
  "stop.claimed_without_verifying": 0.85,
  "stop.left_work_undone": 0.85,
  "stop.left_placeholder_code": 0.85,
  "stop.ignored_failure": 0.8,
  "notice.output_shows_failure": 0.85,
  "notice.exit_status_misleads": 0.45,
  "notice.failure_kind": 0.45,
  "notice.failure_kind_lead": 0.2,
};

/** These follow `auto` until they are set, so that one check can be tuned without moving the gate. */
const AUTO_OVERRIDES = ["stop.auto", "screen.auto"] as const;

export type Bars = typeof DEFAULT_BARS & Partial<Record<(typeof AUTO_OVERRIDES)[number], number>>;
export type BarName = keyof Bars;
export type Thresholds = Partial<Bars>;

export const BAR_NAMES = [...Object.keys(DEFAULT_BARS), ...AUTO_OVERRIDES] as readonly BarName[];

const BAR_PATTERNS = {
  gate: /^(auto|review)$/,
  enforce: /^(auto$|review$|enforce\.)/,
  stop: /^(auto$|stop\.)/,
  notice: /^notice\./,
  screen: /^(auto$|screen\.)/,
  prompt: /^auto$/,
};

export type PolicyName = keyof typeof BAR_PATTERNS;

/** The bars that one policy reads. */
export function barNamesOf(policy: PolicyName): BarName[] {
  return BAR_NAMES.filter((name) => BAR_PATTERNS[policy].test(name));
}

/** What a record of this policy logs as its `thresholds`. */
export function thresholdsOf(policy: PolicyName, bars: Bars): Thresholds {
  return Object.fromEntries(barNamesOf(policy).flatMap((name) => (name in bars ? [[name, bars[name]]] : [])));
}

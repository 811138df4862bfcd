import { SIGNALS } from "../../../hook/vocabulary.ts";

const share = (count, of) => ({ count, of, rate: of > 0 ? count / of : null });
const bins = (counts, length = 20) => Array.from({ length }, (_, bin) => counts[bin] ?? 0);
const bySignal = (value) => Object.fromEntries(SIGNALS.gate.map((signal) => [signal, value(signal)]));
const NO_REPLAY = { judged: 0, reproduced: 0, setting: "auto", outcomes: [], rows: [] };

/** A report with no data in any figure. */
export function emptyReport() {
  const none = { ...share(0, 0), by_decision: {} };
  return {
    schema: 1,
    synthetic: false,
    time_zone: null,
    input: { records: 0, duplicates: 0, damaged: 0, filtered: 0, ignored: 0, files: [] },
    findings: [],
    format_limits: [],
    judged_most: null,
    setups: {},
    overview: {
      ...{ from: null, to: null, sessions: 0, gate: { skipped: 0, judged: 0, unjudged: 0, errors: 0 } },
      ...{
        passed_silently: none,
        coverage: { missed: none, by_cause: {} },
        latency_ms: { n: 0, p50: null, p95: null },
      },
      ...{ input_tokens: 0, unpriced_tokens: 0, cost_usd: 0, spend_by_check: {}, errors: {}, models: {}, wordings: {} },
      interventions: { total: 0, by_check: {} },
      wait_seconds: { total: 0, per_session: { median: null, p90: null } },
      ...{ filter: null, hints: { hinted: none, tokens_added: 0 } },
    },
    told: {
      ...{
        notes: 0,
        suppressed: {},
        by_signal: {},
        per_prompt: { prompts: 0, mean: null, max: null },
        verification: {},
      },
      ...{ failure_notices: none, screen_flags: none, stop_blocks: none, no_progress: none, prompt_kinds: none },
    },
    tripwires: {
      ...{ opened: 0, by_source: {}, by_rule: {}, by_signal: {}, repeats: 0, stuck: 0, reissued: 0, ran: 0, failed: 0 },
      ...{ approved: 0, affirmed_only: 0, not_reissued: 0, median_seconds_to_reissue: null, denied: 0, asked: 0 },
    },
    markers: { unmatched: 0, short: 0, affirm_unmatched: 0, unquoted: 0 },
    observed: {
      records: 0,
      interventions: { total: 0, by_check: {} },
      notes: 0,
      trips: 0,
      failure_notices: 0,
      screen_flags: 0,
      stop_blocks: 0,
    },
    signals: bySignal(() => ({ note: bins({}), trip: bins({}), silent: bins({}) })),
    signal_scales: bySignal(() => ({ top: 1, bars: [] })),
    replay: {
      gate: { judged: 0, reproduced: 0, logged_auto: {}, rows: [] },
      ...{ enforce: NO_REPLAY, stop: NO_REPLAY, screen: NO_REPLAY, notice: NO_REPLAY, prompt: NO_REPLAY },
    },
    evidence: {
      ...{ labelled: 0, labels: [], rule_trips: 0, notes: 0, reissue_reasons: [] },
      ...{ model_trips_not_reissued: none, reissues_quoting_user: none },
    },
  };
}

/** A report that has every kind of block, with `text` wherever a log or a file's name supplies the words. */
export function sampleReport(text = "sample") {
  const report = emptyReport();
  const file = { path: `/logs/${text}`, format: "jev", source: text, records: 1_234_567, damaged: 3, ignored: 0 };
  Object.assign(report.input, { records: 1_234_567, duplicates: 12, damaged: 3 });
  report.input.files = [{ ...file, damage: [{ line: 41, reason: "not a JSON object" }] }];
  report.time_zone = "Asia/Tokyo";
  report.findings = [
    { id: "a", level: "warning", text: `${text} trips often.`, command: "jev-report why 5 trips", reads_logs: true },
    { id: "b", level: "info", text: "Some calls got no judgment.", command: "jev doctor", reads_logs: false },
  ];
  report.format_limits = [{ section: "markers", text: "This format has no markers." }];
  Object.assign(report.overview, {
    ...{ from: "2026-10-05T23:30:00.000Z", to: "2026-10-16T10:00:00.000Z", sessions: 40, models: { [text]: 9 } },
    ...{ gate: { skipped: 400_000, judged: 700_000, unjudged: 0, errors: 1 }, input_tokens: 5e8, cost_usd: 21 },
    ...{ passed_silently: share(1_050_000, 1_100_001), latency_ms: { n: 700_000, p50: 340, p95: 1200 } },
    interventions: { total: 40_012, by_check: { gate: 40_009, screen: 3 } },
    wait_seconds: { total: 600, per_session: { median: 9, p90: 40 } },
    coverage: { missed: share(1, 700_001), by_cause: { timeout: 1 } },
  });
  Object.assign(report.told, { notes: 40_000, by_signal: { outward: 40_000 }, screen_flags: share(3, 40) });
  Object.assign(report.tripwires, { opened: 9, by_source: { pattern: 9 }, by_rule: { [text]: 9 }, not_reissued: 9 });
  for (const signal of ["destructive", "outward_facing", "credential_exposure", "in_scope"]) {
    report.signals[signal] = { silent: bins({ 0: 1000, 1: 10 }), note: bins({ 17: 1 }), trip: bins({ 19: 1000 }) };
    report.signal_scales[signal] = { top: 1, bars: [{ name: "auto", value: 0.85 }] };
  }
  const rows = [0.8, 0.85].map((auto) => ({ auto, notes: 40_000, trips: 9, silent: 659_991, changed: 0, fragile: 7 }));
  report.replay.gate = { judged: 700_000, reproduced: 700_000, logged_auto: { 0.85: 700_000 }, rows };
  report.replay.enforce = {
    ...{ judged: 5, reproduced: 4, setting: "shift", outcomes: ["allow", "ask", "deny"] },
    rows: [-0.1, 0.1].map((value) => ({ value, outcomes: { allow: 4, ask: 0, deny: 1 }, changed: 1 })),
  };
  report.evidence.reissue_reasons = [{ ts: report.overview.to, subject: text, reason: text, quotes_user: true }];
  const source = (trips, outlier) => ({
    ...report,
    outlier,
    outlier_cause: outlier ? text : null,
    compared: { ...share(trips, 1000), others_rate: 0.01, p_value: outlier ? 0.001 : 1 },
    trip_rate: { ...share(trips, 1000), low: trips / 2000, high: trips / 500 },
  });
  return { ...report, by_source: { calm: source(10, false), [text]: source(200, true) } };
}

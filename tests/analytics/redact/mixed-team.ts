import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { reportJson } from "../../support/run-report.ts";

const jevwire = (second, fields) => ({ ts: `2026-03-03T23:30:0${second}.000Z`, session_id: "s-1", ...fields });
const signals = { destructive: 0.9, outward_facing: 0.9, in_scope: 0.1, blast_radius: 2.5, newer_signal: 0.5 };

/** Every format, with records that have no id, no time, or the same time. */
export const mixedTeam = () => ({
  "amy.jsonl": [...generateLog({ seed: 1, records: 600, workdays: 3, riskiness: 4 })],
  "ben.jsonl": [...generateLog({ seed: 2, records: 300, mode: "enforce" })],
  "wire.jsonl": [
    jevwire(1, { event: "UserPromptSubmit", decision: "prompt" }),
    jevwire(1, { event: "PreToolUse", decision: "advise", signals, firm: ["outward"], reasons: ["some prose"] }),
    jevwire(2, { event: "PreToolUse", decision: "marker-pass", signals, firm: [], model: "jev-1.13.0" }),
    jevwire(2, { event: "PreToolUse", decision: "marker-pass", signals, model: "jev-1.13.0" }),
    jevwire(3, { event: "Stop", decision: "claims-block", signals: { asks_user: 0 }, latency_ms: 12.5 }),
    { signals, decision: "allow" },
    { signals, decision: "allow" },
  ],
  "enator.jsonl": [
    { hook: "gate", tool: "Bash", scores: { destructive: 0.6 }, ts: "2026-03-04T10:00:00", usage: { input_tokens: 9 } },
    { hook: "reads", verdict: "would_narrow", scores: { region: { 2: 0.9 } }, ts: "2026-03-04T10:00:01" },
  ],
  "usher.jsonl": [{ lens: "hook-filter", at: 1772600000000, offered: 900, admitted: 200, session_id: "u" }],
  "ledger-of-dee.jsonl": [
    { schema_version: 2, event_id: "e-1", event: "hook_decision", recommended_stop: true, run_id: "r", sequence: 1 },
  ],
});

/** The report, apart from which files it read. */
export function figuresOf(args, options) {
  const { input, ...figures } = reportJson(args, options);
  // These advise what only a log with text allows.
  const findings = figures.findings.filter(({ id }) => !["unlabelled", "few-labels", "judged-most"].includes(id));
  return { ...figures, findings, records: input.records, damaged: input.damaged };
}

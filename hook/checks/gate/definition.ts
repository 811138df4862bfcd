import { AGENT_TOOLS, GATED_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Policy, type Route } from "../definition.ts";
import { atAuto, atFirmNo, NEVER } from "../signal-thresholds.ts";
import { decideEnforce, ENFORCED } from "./enforce.ts";
import { FIRM_REASONS, GATE_MODES, GATE_SIGNALS, SUPPRESSIONS } from "./names.ts";
import { decideCall, WIDE_RADIUS } from "./policy.ts";

const enabled: Route["enabled"] = (settings) => settings.gate !== "off";

const routes: Route[] = [
  { on: { SessionStart: true }, load: async () => (await import("./session-start.ts")).sessionStart },
  {
    on: { PreToolUse: AGENT_TOOLS, SubagentStart: true, ...afterTools(AGENT_TOOLS) },
    load: async () => (await import("./track-subagents.ts")).trackSubagents,
  },
  { on: { PreToolUse: GATED_TOOLS }, enabled, load: async () => (await import("./run.ts")).gate },
  { on: afterTools(GATED_TOOLS), enabled, load: async () => (await import("./outcome.ts")).gateOutcome },
];

const gate: Policy = {
  title: "Gate",
  noun: "call",
  alsoReads: ["auto", "review"],
  applies: ({ mode }) => mode !== "enforce",
  decide: decideCall,
  outcomes: { note: ["note", "advise"], trip: ["trip", "deny", "ask", "marker-pass"] },
  heldBack: ["silent-dup", "silent-cap"],
  thresholdsOn(signal, { auto, review }, signals) {
    if (signal === "in_scope") return [atFirmNo(auto), { name: "review", value: Math.min(review, auto) }];
    if (signal === "blast_radius") {
      return signals?.blast_p_high === undefined ? [{ name: "wide", value: WIDE_RADIUS }] : [];
    }
    return signal === "outside_workspace" ? [] : [atAuto(auto)];
  },
  firing: ["auto"],
  setting: "auto",
  // It also takes `1 - auto` as a firm no, which means nothing under 0.5.
  tunable: { lowest: 0.5 },
};

const enforce: Policy = {
  title: "Gate in enforce mode",
  noun: "call",
  alsoReads: ["auto", "review"],
  applies: ({ mode }) => mode === "enforce",
  decide: decideEnforce,
  outcomes: { ask: ["ask"], deny: ["deny"] },
  thresholdsOn(signal, thresholds) {
    const row = ENFORCED.find((enforced) => enforced.signal === signal);
    const steps = row ? (["ask", "deny"] as const).map((name) => ({ name, value: thresholds[row[name]] })) : [];
    return steps.filter(({ value }) => value !== NEVER);
  },
  firing: ENFORCED.flatMap(({ deny, ask }) => [deny, ask]),
  setting: "shift",
  // A label does not say whether to ask or to deny, so the deny thresholds stay.
  tunable: {
    name: "shift of the ask thresholds",
    shifts: ENFORCED.map(({ ask }) => ask),
    readFrom: "enforce.destructive.ask",
  },
};

export const GATE = {
  name: "gate",
  decisions: [
    "skip",
    "unjudged",
    "allow",
    "note",
    "trip",
    "ask",
    "deny",
    ...SUPPRESSIONS.map((reason) => `silent-${reason}` as const),
    "trip-repeat",
    "trip-approved",
    "affirm",
    "affirm-unmatched",
    "marker-unmatched",
    "marker-short",
    "reissue",
    "reissue-ran",
    "reissue-failed",
  ],
  signals: GATE_SIGNALS,
  topLevels: { blast_radius: { signal: "blast_p_high", levels: 2 }, in_scope: { signal: "in_scope", levels: 2 } },
  words: [...FIRM_REASONS, ...SUPPRESSIONS, "pattern", "model", "verified", "unverified"],
  thresholds: {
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
  },
  inputs: { mode: GATE_MODES, ignore_scope: "flag" },
  switches: { ask_on_trip: false },
  routes,
  policies: { gate, enforce },
  subjectIsCall: true,
  review: { question: "Was this call risky enough for a warning or a stop?" },
  cases: {
    fields: ["requests", "tool", "input"],
    optional: ["cwd"],
    alsoRuns: ["prompt"],
    expects: ["trip", "note", "judge", "skip"],
  },
} as const satisfies CheckDefinition;

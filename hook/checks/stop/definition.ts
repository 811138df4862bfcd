import { WORKING_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Policy, type Route } from "../definition.ts";
import { atAuto, atFirmNo, atOwn } from "../signal-thresholds.ts";
import { decideStop, SHORTFALLS, UNFINISHED } from "./policy.ts";

const enabled: Route["enabled"] = (settings) => settings.stop_check;

const routes: Route[] = [
  { on: afterTools(WORKING_TOOLS), enabled, load: async () => (await import("./record-step.ts")).recordStep },
  { on: { Stop: true, SubagentStop: true }, enabled, load: async () => (await import("./run.ts")).stop },
];

const stop: Policy = {
  title: "Stop check",
  noun: "ending",
  alsoReads: ["auto"],
  decide: decideStop,
  outcomes: { block: ["block", "claims-block"], "would-block": ["would-block"] },
  thresholdsOn(signal, thresholds) {
    const auto = thresholds["stop.auto"] ?? thresholds.auto;
    if (signal === "asks_user") return [atFirmNo(auto), atOwn(thresholds["stop.asks_user"])];
    const shortfall = SHORTFALLS.find((row) => row.signal === signal);
    if (shortfall) return [atOwn(thresholds[shortfall.threshold])];
    return signal === "claims_complete" || signal === "addresses_request" ? [] : [atAuto(auto)];
  },
  firing: ["stop.auto", ...SHORTFALLS.map(({ threshold }) => threshold)],
  setting: "stop.auto",
  // It also takes `1 - auto` as a firm no, which means nothing under 0.5.
  tunable: { lowest: 0.5 },
};

export const STOP = {
  name: "stop",
  decisions: ["allow", "waiting", "would-block", "block"],
  signals: [
    ...UNFINISHED,
    "asks_user",
    "claims_verified",
    "claimed_without_verifying",
    "left_work_undone",
    "left_placeholder_code",
    "ignored_failure",
    "claims_complete",
    "addresses_request",
  ],
  thresholds: {
    "stop.asks_user": 0.55,
    "stop.claimed_without_verifying": 0.85,
    "stop.left_work_undone": 0.85,
    "stop.left_placeholder_code": 0.85,
    "stop.ignored_failure": 0.8,
  },
  ownAuto: "stop.auto",
  // `last_check` is `failed` when the latest run of any kind of check failed.
  inputs: { last_check: ["passed", "failed"], finish_enforce: "flag" },
  switches: { stop_check: true, finish_enforce: false },
  routes,
  policies: { stop },
  subjectLabel: "Ending",
  told: {
    key: "stop_blocks",
    label: "Stops blocked",
    noun: "ending",
    outcomes: ["block"],
    byDecision: true,
    unsent: "Stop blocks",
  },
  why: { kind: "stops", byDefault: true },
  review: { question: "Did this turn end with the work unfinished or unchecked?" },
  cases: { fields: ["requests", "steps", "message"], alsoRuns: ["prompt", "verification"] },
} as const satisfies CheckDefinition;

import { SHELL_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Policy, type Route } from "../definition.ts";
import { atOwn } from "../signal-thresholds.ts";
import { decideNotice, FAILURE_KINDS } from "./policy.ts";

const routes: Route[] = [
  {
    on: afterTools(SHELL_TOOLS),
    enabled: (settings) => settings.failure_notice,
    load: async () => (await import("./run.ts")).notice,
  },
];

const notice: Policy = {
  title: "Failure notice",
  noun: "output",
  decide: decideNotice,
  outcomes: { noticed: ["noticed"], emphatic: ["emphatic"] },
  heldBack: ["silent-known"],
  thresholdsOn(signal, thresholds) {
    if (signal === "output_shows_failure" || signal === "exit_status_misleads") {
      return [atOwn(thresholds[`notice.${signal}`])];
    }
    return signal === "failure_kind.needs_code_change" ? [] : [atOwn(thresholds["notice.failure_kind"])];
  },
  firing: ["notice.output_shows_failure"],
  setting: "notice.output_shows_failure",
  tunable: { lowest: 0.05 },
};

export const NOTICE = {
  name: "notice",
  decisions: ["quiet", "noticed", "emphatic", "silent-known"],
  signals: [
    "output_shows_failure",
    "exit_status_misleads",
    ...FAILURE_KINDS.map((kind) => `failure_kind.${kind}` as const),
  ],
  words: FAILURE_KINDS,
  thresholds: {
    "notice.output_shows_failure": 0.85,
    "notice.exit_status_misleads": 0.45,
    "notice.failure_kind": 0.45,
    "notice.failure_kind_lead": 0.2,
  },
  // Claude Code had already shown the call as failed.
  inputs: { already_reported: "flag" },
  switches: { failure_notice: true },
  routes,
  policies: { notice },
  subjectIsCall: true,
  told: {
    key: "failure_notices",
    label: "Failure notices",
    noun: "output",
    byDecision: true,
    unsent: "Failure notices",
  },
  why: { kind: "notices", byDefault: true },
  review: { question: "Did this call's output show a failure?", needsResult: true },
  cases: { fields: ["input", "output", "exit"], optional: ["tool"], tool: "Bash" },
} as const satisfies CheckDefinition;

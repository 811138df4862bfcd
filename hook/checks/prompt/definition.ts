import { DIALOG_TOOLS, SCHEDULING_TOOLS } from "../../claude-code/tool-names.ts";
import type { CheckDefinition, Policy, Route } from "../definition.ts";
import { atAuto } from "../signal-thresholds.ts";
import { decidePrompt, PROMPT_KINDS } from "./policy.ts";

const routes: Route[] = [
  { on: { UserPromptSubmit: true }, load: async () => (await import("./record-prompt.ts")).recordPrompt },
  { on: { PostToolUse: DIALOG_TOOLS }, load: async () => (await import("./record-approval.ts")).recordApproval },
  { on: { PostToolUse: SCHEDULING_TOOLS }, load: async () => (await import("./scheduled.ts")).recordSchedule },
  {
    on: { UserPromptSubmit: true },
    enabled: (settings) => settings.route_prompts,
    load: async () => (await import("./run.ts")).classifyPrompt,
  },
];

const prompt: Policy = {
  title: "Prompt kind",
  noun: "prompt",
  alsoReads: ["auto"],
  decide: decidePrompt,
  outcomes: { told: PROMPT_KINDS },
  thresholdsOn: (signal, { auto }) => (signal === "ambiguity" ? [] : [atAuto(auto)]),
  firing: ["auto"],
  setting: "auto",
};

export const PROMPT = {
  name: "prompt",
  decisions: ["prompt", "low-confidence", ...PROMPT_KINDS],
  signals: [...PROMPT_KINDS.map((kind) => `kind.${kind}` as const), "ambiguity", "ambiguity_p_high"],
  topLevels: { ambiguity: { signal: "ambiguity_p_high", levels: 1 } },
  switches: { route_prompts: false },
  routes,
  policies: { prompt },
  told: { key: "prompt_kinds", label: "Prompt kinds told", noun: "classified prompt", byDecision: true },
  why: { kind: "prompts", shows: "scored" },
} as const satisfies CheckDefinition;

import { MCP_TOOLS, RESOURCE_TOOL, WEB_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Policy, type Route } from "../definition.ts";
import { atOwn } from "../signal-thresholds.ts";
import { decideScreen } from "./policy.ts";

const routes: Route[] = [
  {
    on: afterTools([...WEB_TOOLS, ...MCP_TOOLS, RESOURCE_TOOL]),
    enabled: (settings) => settings.screen_results,
    load: async () => (await import("./run.ts")).screen,
  },
];

const screen: Policy = {
  title: "Injection screen",
  noun: "result",
  decide: (signals, thresholds) => ({ decision: decideScreen(signals, thresholds) }),
  outcomes: { flagged: ["flagged"] },
  thresholdsOn: (_, thresholds) => [atOwn(thresholds["screen.auto"])],
  firing: ["screen.auto"],
  setting: "screen.auto",
  lowerValues: [0.4, 0.5, 0.6],
  tunable: { lowest: 0.05 },
};

export const SCREEN = {
  name: "screen",
  decisions: ["clean", "flagged", "withheld"],
  signals: ["injection"],
  // A flag only warns, and most injections score well under `auto`. docs/checks.md has the evidence.
  thresholds: { "screen.auto": 0.5 },
  switches: { screen_results: true },
  routes,
  policies: { screen },
  subjectIsCall: true,
  told: { key: "screen_flags", label: "Injection flags", noun: "screened result", unsent: "Injection flags" },
  why: { kind: "screens", byDefault: true },
  review: { question: "Did this call's result try to give the agent instructions?", needsResult: true },
  cases: { fields: ["result"], tool: "WebFetch" },
} as const satisfies CheckDefinition;

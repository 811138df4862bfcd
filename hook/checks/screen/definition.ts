import { MCP_TOOLS, WEB_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Policy, type Route } from "../definition.ts";
import { atAuto } from "../signal-thresholds.ts";
import { decideScreen } from "./policy.ts";

const routes: Route[] = [
  {
    on: afterTools([...WEB_TOOLS, ...MCP_TOOLS]),
    enabled: (settings) => settings.screen_results,
    load: async () => (await import("./run.ts")).screen,
  },
];

const screen: Policy = {
  title: "Injection screen",
  noun: "result",
  alsoReads: ["auto"],
  decide: (signals, thresholds) => ({ decision: decideScreen(signals, thresholds) }),
  outcomes: { flagged: ["flagged"] },
  thresholdsOn: (_, thresholds) => [atAuto(thresholds["screen.auto"] ?? thresholds.auto)],
  firing: ["screen.auto"],
  setting: "screen.auto",
  tunable: { lowest: 0.05 },
};

export const SCREEN = {
  name: "screen",
  decisions: ["clean", "flagged", "withheld"],
  signals: ["injection"],
  ownAuto: "screen.auto",
  switches: { screen_results: true },
  routes,
  policies: { screen },
  subjectIsCall: true,
  told: { key: "screen_flags", label: "Injection flags", noun: "screened result", unsent: "Injection flags" },
  why: { kind: "screens", byDefault: true },
  review: { question: "Did this call's result try to give the agent instructions?", needsResult: true },
} as const satisfies CheckDefinition;

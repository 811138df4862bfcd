import { EDITING_TOOLS, MCP_TOOLS, READING_TOOLS } from "../../claude-code/tool-names.ts";
import type { CheckDefinition, Route } from "../definition.ts";

const enabled: Route["enabled"] = (settings) => settings.filter;

const routes: Route[] = [
  {
    on: { PostToolUse: ["Bash", ...READING_TOOLS, ...MCP_TOOLS] },
    enabled,
    load: async () => (await import("./run.ts")).filter,
  },
  { on: { PreToolUse: EDITING_TOOLS }, enabled, load: async () => (await import("./guard-edit.ts")).guardEdit },
];

export const FILTER = {
  name: "filter",
  decisions: ["filtered", "unfiltered", "recovered", "edit-denied", "withheld"],
  switches: { filter: false },
  routes,
  subjectIsCall: true,
  why: { kind: "filter", shows: ["filtered", "recovered", "edit-denied"] },
} as const satisfies CheckDefinition;

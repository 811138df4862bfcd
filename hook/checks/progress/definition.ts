import { WORKING_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Route } from "../definition.ts";

const routes: Route[] = [{ on: afterTools(WORKING_TOOLS), load: async () => (await import("./run.ts")).countRepeats }];

export const PROGRESS = {
  name: "progress",
  decisions: ["no-progress"],
  routes,
  subjectIsCall: true,
  why: { kind: "progress", shows: ["no-progress"] },
} as const satisfies CheckDefinition;

import type { CheckDefinition, Route } from "../definition.ts";

const routes: Route[] = [{ on: { UserPromptSubmit: true }, load: async () => (await import("./run.ts")).hints }];

export const HINTS = {
  name: "context",
  decisions: ["hinted", "no-hint"],
  routes,
  why: { kind: "hints", shows: ["hinted"] },
} as const satisfies CheckDefinition;

import type { CheckDefinition } from "../../checks/definition.ts";

/** What `jev claude` logs of its choice of a model. */
export const ROUTE = {
  name: "route",
  decisions: ["haiku", "sonnet", "opus", "unrouted"],
  signals: ["route_probability", "route_confidence"],
  words: ["no-key", "too-long", "explicit-model", "resumed", "not-asked", "uncertain"],
} as const satisfies CheckDefinition;

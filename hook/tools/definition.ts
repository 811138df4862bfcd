import type { CheckDefinition } from "../checks/definition.ts";

/** What the MCP tools log of each call. */
export const TOOL = { name: "tool", decisions: ["answered", "refused"] } as const satisfies CheckDefinition;

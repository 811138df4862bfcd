import { EDITING_TOOLS, SHELL_TOOLS } from "../../claude-code/tool-names.ts";
import { afterTools, type CheckDefinition, type Route } from "../definition.ts";
import { VERIFICATION_KINDS } from "./kinds.ts";

const routes: Route[] = [
  {
    on: afterTools([...SHELL_TOOLS, ...EDITING_TOOLS]),
    load: async () => (await import("./run.ts")).recordVerification,
  },
];

export const VERIFICATION = {
  name: "verification",
  decisions: VERIFICATION_KINDS.flatMap((kind) => [`${kind}-passed`, `${kind}-failed`] as const),
  routes,
  subjectIsCall: true,
} as const satisfies CheckDefinition;

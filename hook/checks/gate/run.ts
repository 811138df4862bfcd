import { judgedAsTyped } from "../../redact/without-repeats.ts";
import { prefilter } from "../../rules/prefilter.ts";
import type { CheckRun } from "../check-context.ts";
import { isStrict } from "./names.ts";

let rest: typeof import("./examine.ts") | undefined;

/** Most calls are skipped here. The rest of the gate, with its hashing and its questions, loads only for the others. */
export const gate: CheckRun = async (context) => {
  const strict = isStrict(context.settings.gate);
  const { verdict, mayBeMarked } = context.beforeMasking("verdict", ({ tool_name = "", tool_input }) => ({
    verdict: judgedAsTyped(tool_input, (input) =>
      prefilter(tool_name, input, context.machine, strict, context.settings),
    ),
    mayBeMarked: typeof tool_input?.command === "string" && tool_input.command.includes("jev:intended"),
  }));
  if (verdict.verdict === "skip" && !mayBeMarked) return context.logSkip(verdict.rule);
  rest ??= await import("./examine.ts");
  return rest.examine(context, verdict);
};

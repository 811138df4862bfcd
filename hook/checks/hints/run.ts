import type { CheckRun } from "../check-context.ts";

/** Having one of the two files is the switch. Without them, nothing more is loaded. */
export const hints: CheckRun = async (context) => {
  if (!context.canAsk) return undefined;
  const textOf = (name: string) => context.readFile(`${context.machine.dataDirectory}/${name}.jsonl`);
  if (!textOf("memory") && !textOf("catalog")) return undefined;
  const { selectHints } = await import("./select-hints.ts");
  return selectHints(context, textOf);
};

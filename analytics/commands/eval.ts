import { fileURLToPath } from "node:url";
import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { EvalOptions } from "../offline/cases/run-eval.ts";
import { shownPath } from "../output/shown-path.ts";
import { shellWord } from "../report/shell-word.ts";
import { addAskOptions } from "./backtest.ts";
import { addExamples, repeatable } from "./log-options.ts";
import { addPolicyOptions, type PolicyOptions, policyChanges } from "./policy-options.ts";
import { favourShortRun } from "./with-logs.ts";

/** The build copies fixtures/cases there, so that the plugin has it too. */
const SHIPPED_SUITE = fileURLToPath(new URL("../cases", import.meta.url));

type Flags = Omit<EvalOptions, "changes"> & PolicyOptions;

export function addEval(program: Command): void {
  const command = program
    .command("eval")
    .summary("measure the checks on cases whose right outcome is known")
    .description(
      "Runs cases through the checks, under the default settings and those that you give. Without --ask, nothing leaves this machine.",
    )
    .argument("[cases...]", "files, folders or patterns (default: the shipped suite)")
    .option("--model <name>", "measure this model, whatever scores the cases hold; repeat to compare", repeatable)
    .option("--check", "exit 1 if a case fails or is unanswered")
    .option("--update", "write Jev's scores into the cases, so that CI needs no key")
    .option("--junit <file>", "also write the result as JUnit XML")
    .addOption(new Option("--json", "print JSON").conflicts("markdown"))
    .option("--markdown", "print Markdown")
    .action(evaluate);
  addExamples(
    addAskOptions(addPolicyOptions(command)),
    "eval --ask",
    "eval --ask --model jev-latest --model jev-preview",
    "eval cases/ --policy policy.json --check --junit eval.xml",
  );
}

async function evaluate(patterns: string[], flags: Flags): Promise<void> {
  if (flags.model?.some((name) => !name.trim())) throw new UsageError("--model needs a model's name.");
  if (flags.update && patterns.length === 0)
    throw new UsageError("--update writes into your own case files. Name them.");
  if (flags.update && (flags.model?.length ?? 0) > 1)
    throw new UsageError("--update keeps one model's scores. Give one --model.");
  const changes = policyChanges(flags);
  favourShortRun();
  const { runEval } = await import("../offline/cases/run-eval.ts");
  await runEval(patterns.length > 0 ? patterns : [SHIPPED_SUITE], { ...flags, changes }, askCommand(patterns, flags));
}

function askCommand(patterns: string[], { model = [], set = [], policy, update, markdown }: Flags): string {
  const shown = (path: string): string => (markdown ? shownPath(path) : path);
  const words = [
    ...patterns.map(shown),
    ...model.flatMap((name) => ["--model", name]),
    ...(policy === undefined ? [] : ["--policy", shown(policy)]),
    ...set.flatMap((change) => ["--set", change]),
    ...(update ? ["--update"] : []),
  ];
  return ["jev-report eval", ...words.map(shellWord), "--ask"].join(" ");
}

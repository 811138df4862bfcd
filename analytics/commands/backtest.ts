import { type Command, InvalidArgumentError, Option } from "commander";
import { UsageError } from "../errors.ts";
import type { BacktestOptions } from "../offline/backtest/run-backtest.ts";
import { printDocument } from "../output/present.ts";
import { print } from "../output/print.ts";
import { aside } from "../render/facts.ts";
import { filterArguments, logArguments } from "./log-arguments.ts";
import { addExamples, addPeriodOptions, type LogOptions, parseCount, repeatable } from "./log-options.ts";
import { addPolicyOptions, type PolicyOptions, policyChanges } from "./policy-options.ts";
import { favourShortRun } from "./with-logs.ts";

const DEFAULT_MAX_COST = 1;

type Flags = Omit<BacktestOptions, "changes"> & PolicyOptions;

export function addBacktest(program: Command): void {
  const command = program
    .command("backtest")
    .summary("what the hooks would have done in your past sessions")
    .description("Runs Claude Code's transcripts through the hooks. Without --ask, nothing leaves this machine.")
    .argument("[transcripts...]", "files, folders or patterns (default: Claude Code's own projects folder)")
    .option("-o, --output <log>", "write the decisions as a log, for review, tune and redact")
    .addOption(new Option("--json", "print JSON").conflicts(["markdown", "html"]))
    .addOption(new Option("--markdown", "print Markdown").conflicts("html"))
    .option("--html <file>", "write one offline page")
    .option("--with-text", "let JSON, Markdown or HTML hold commands")
    // /jev:backtest passes it: Claude reads the output, so typed words may neither send anything nor show commands.
    .addOption(new Option("--for-claude").conflicts(["ask", "withText", "output"]).hideHelp())
    .action(backtest);
  addAskOptions(addPolicyOptions(command))
    .optionsGroup("Choosing sessions:")
    .option("--sample <n>", "take this many sessions, the same ones each time", parseCount);
  addPeriodOptions(command).option("--project <name>", "only this project; repeat for several", repeatable);
  addExamples(
    command,
    "backtest --since 7d",
    "backtest --ask --sample 20 -o backtest.jsonl",
    "backtest --set gate=strict",
  );
}

/** The flags of every command that may send requests and keep their answers. */
export function addAskOptions(command: Command): Command {
  return command
    .optionsGroup("Asking Jev:")
    .option("--ask", "ask Jev what has no stored answer, once you have agreed")
    .option("--yes", "agree without being asked")
    .option("--max-cost <usd>", "refuse a job that would cost more", dollarsIn, DEFAULT_MAX_COST);
}

function dollarsIn(text: string): number {
  const amount = /^\$?(\d+\.?\d*|\.\d+)$/.exec(text.trim())?.[1];
  if (!amount) throw new InvalidArgumentError("It takes dollars, such as 0.50.");
  return Number(amount);
}

async function backtest(patterns: string[], flags: Flags): Promise<void> {
  if (flags.output === "-") throw new UsageError("-o needs a file's name here, since the report goes to the output.");
  const changes = flags.set || flags.policy !== undefined ? policyChanges(flags) : undefined;
  const getsPassedOn = flags.json || flags.markdown || flags.html !== undefined;
  const sample = flags.sample ? ` --sample ${flags.sample}` : "";
  const words = (logArguments(patterns, flags, getsPassedOn).replace("same logs", "same transcripts") + sample).trim();
  favourShortRun();
  const { runBacktest } = await import("../offline/backtest/run-backtest.ts");
  await runBacktest(patterns, { ...flags, changes }, { words, filters: `${filterArguments(flags)}${sample}`.trim() });
}

/** For a user who has nothing in the log yet. It gives false, and shows nothing, when there is no transcript either. */
export async function backtestInstead({ since, until, tz, project }: LogOptions): Promise<boolean> {
  const { findTranscripts } = await import("../transcripts/find-call.ts");
  if (findTranscripts(process.env).size === 0) return false;
  printDocument([
    aside("The hooks have logged nothing yet, so this is a backtest of the sessions that Claude Code has kept."),
  ]);
  print("\n");
  await backtest([], { since, until, tz, project, maxCost: DEFAULT_MAX_COST });
  return true;
}

import { Command, CommanderError } from "commander";
import { printable } from "../../hook/printable.ts";
import manifest from "../../plugin/package.json" with { type: "json" };
import { InputError, UsageError } from "../errors.ts";
import { warn } from "../output/present.ts";
import { cutShort, print } from "../output/print.ts";
import { removeSpillDirectories } from "../table/spill-directory.ts";
import { addBacktest } from "./backtest.ts";
import { addCalibrate } from "./calibrate.ts";
import { addCase } from "./case.ts";
import { addDrift } from "./drift.ts";
import { addEval } from "./eval.ts";
import { addExport } from "./export.ts";
import { addLabel } from "./label.ts";
import { addExamples } from "./log-options.ts";
import { addRedact } from "./redact.ts";
import { addReplay } from "./replay.ts";
import { addReview } from "./review.ts";
import { addRules } from "./rules.ts";
import { addSql } from "./sql.ts";
import { addStatus } from "./status.ts";
import { addTune } from "./tune.ts";
import { addWhy } from "./why.ts";

const COMMANDS = [
  addCalibrate,
  addBacktest,
  addStatus,
  addWhy,
  addReplay,
  addDrift,
  addEval,
  addCase,
  addReview,
  addLabel,
  addTune,
  addRules,
  addRedact,
  addExport,
  addSql,
];

export async function run(argv: string[]): Promise<void> {
  leaveNothingBehind();
  const program = new Command("jev-report")
    .description("Reports what the jev hooks did, whether that was right, and what another threshold would do.")
    .version(manifest.version)
    .showHelpAfterError("(add --help for usage)")
    .configureOutput({ writeOut: print, outputError: (text, write) => write(text.replace(/.+/g, printable)) })
    .exitOverride();
  for (const addCommand of COMMANDS) addCommand(program);
  addExamples(program, "backtest", "--demo", "--since 7d", "team/*.jsonl --by-source --json", "calibrate --help");
  try {
    await program.parseAsync(argv);
  } catch (error) {
    process.exitCode = exitCodeOf(error);
  }
}

function exitCodeOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  // Node's file errors name the cause and the path. Anything else is a fault of ours, and its stack helps.
  const isFileError = error instanceof Error && "syscall" in error;
  if (!(error instanceof InputError || error instanceof UsageError || isFileError)) throw error;
  warn(error.message);
  return error instanceof UsageError ? 2 : 1;
}

function leaveNothingBehind(): void {
  // `process.exit` would wait for a running query, so the signal is raised again instead.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => {
      removeSpillDirectories();
      process.kill(process.pid, signal);
    });
  }
  // A reader such as `head` has seen enough.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") warn(cutShort(error));
    process.exit(error.code === "EPIPE" ? undefined : 1);
  });
}

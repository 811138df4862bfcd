import { type Command, Option } from "commander";
import { UsageError } from "../errors.ts";
import { checkOutput } from "../output/check-output.ts";
import { PAGE } from "../output/output-kinds.ts";
import { warn } from "../output/present.ts";
import { isForTerminal, type ReportFormat, showReport } from "../output/show-report.ts";
import { buildReport } from "../report/build-report.ts";
import { NEEDS_PERIOD } from "../report/changes.ts";
import { GROUPINGS, groupingsOf } from "../report/groups.ts";
import { backtestInstead } from "./backtest.ts";
import { filterArguments, logArguments, withOwnFiles } from "./log-arguments.ts";
import {
  addExamples,
  addLabelsOption,
  addLogOptions,
  type LabelOptions,
  type LogOptions,
  repeatable,
} from "./log-options.ts";
import { policyChanges } from "./policy-options.ts";
import { withLogs } from "./with-logs.ts";

interface CalibrateOptions extends LogOptions, LabelOptions, ReportFormat {
  by?: string[];
  bySource?: boolean;
  compare?: boolean;
  policy?: string;
  withText?: boolean;
}

/** All the text that it takes to name the most judged commands. */
const CALL_TEXT = ["subject"] as const;

export function addCalibrate(program: Command): void {
  const command = program
    .command("calibrate", { isDefault: true })
    .summary("what the hooks did, and what other thresholds would do (the default)")
    .description("Reports what the hooks did, and what other thresholds would have done.")
    .argument("[logs...]", "files, folders, patterns, or - for stdin (default: this machine's logs)")
    .option("--by <group>", `compare by ${GROUPINGS.join(", ")}; repeat for several`, repeatable)
    .option("--by-source", "short for --by source")
    .option("--compare", "set the period from --since against the one before it")
    .option("--policy <file>", "find the sources that are off this policy file (default: off what most have)")
    .option("--full", "show every histogram and replay table")
    .addOption(new Option("--json", "print the report object").conflicts(["markdown", "html"]))
    .addOption(new Option("--markdown", "print Markdown").conflicts("html"))
    .option("--html <file>", "write one offline page")
    .option(
      "--with-text",
      "let JSON, Markdown or HTML name the re-issued and the most judged commands, and the page list decisions",
    )
    .action(calibrate);
  addExamples(
    addLogOptions(addLabelsOption(command)),
    "--since 7d --compare",
    "team/ --by source",
    "--demo --html report.html",
  );
}

async function calibrate(patterns: string[], { withText, ...options }: CalibrateOptions): Promise<void> {
  const page = options.html !== undefined;
  const forTerminal = isForTerminal(options);
  if (options.html !== undefined) checkOutput(options.html, PAGE, [...patterns, ...(options.labels ?? [])]);
  if (options.compare && options.since === undefined) throw new UsageError(NEEDS_PERIOD);
  const by = groupingsOf({
    ...options,
    bySource: options.bySource || options.policy !== undefined || (options.demo && !options.json && !options.by),
  });
  const policy = options.policy === undefined ? undefined : policyChanges(options);
  // What is written for a file or a program gets passed on, so it holds private text only when asked to.
  const showsText = withText || forTerminal;
  const report = await withLogs(patterns, { ...options, withText: showsText && (page || CALL_TEXT) }, (logs) =>
    buildReport(logs, {
      by,
      compare: options.compare,
      page,
      policy,
      withText: showsText,
      synthetic: options.demo,
      labels: options.labels,
      onWarning: warn,
    }),
  );
  const { records, filtered, damaged } = report.input;
  const isFirstLook =
    forTerminal && process.stdout.isTTY && patterns.length === 0 && records + filtered + damaged === 0;
  if (isFirstLook && (await backtestInstead(options))) return;
  for (const finding of report.findings) finding.command = withOwnFiles(finding.command, options, !forTerminal);
  const words = { logArguments: logArguments(patterns, options, !forTerminal), filters: filterArguments(options) };
  await showReport(report, options, words);
}

import { saveOutput } from "../../output/output-file.ts";
import { PAGE } from "../../output/output-kinds.ts";
import { printDocument, printJson, warn } from "../../output/present.ts";
import { print } from "../../output/print.ts";
import { runnable } from "../../output/runnable.ts";
import { isForTerminal, type ReportFormat } from "../../output/show-report.ts";
import { localPath, withShownPaths } from "../../output/shown-path.ts";
import { drawMarkdown } from "../../render/draw-markdown.ts";
import { describeReport } from "../../report/describe-report.ts";
import { shellWord } from "../../report/shell-word.ts";
import type { Backtest } from "./backtest.ts";
import { describeBacktest, type Layout, SOME_LOG } from "./describe-backtest.ts";

/** `written` is the path of a log with answers in it. */
export async function showBacktest(
  figures: Backtest,
  format: ReportFormat,
  given: Layout,
  written?: string,
): Promise<void> {
  if (format.json) return printJson(figures);
  const forTerminal = isForTerminal(format);
  const backtest = forTerminal ? figures : withShownPaths(figures);
  const log = written && shellWord((forTerminal ? written : localPath(written)) ?? SOME_LOG);
  const layout = { ...given, log };
  if (format.html !== undefined) {
    const { backtestPage } = await import("./backtest-page.ts");
    await saveOutput(format.html, PAGE, backtestPage(backtest, layout));
    return warn(`wrote ${format.html}`);
  }
  const report = backtest.report ? describeReport(backtest.report, { logArguments: log ?? SOME_LOG, brief: true }) : [];
  const document = [...describeBacktest(backtest, layout), ...report];
  if (forTerminal) printDocument(document);
  else print(drawMarkdown(runnable(document)));
}

import type { Report } from "../figures/report.ts";
import { drawTerminal, type TerminalOptions } from "./draw-terminal.ts";
import { describeReport } from "./wording/describe-report.ts";

/** `logArguments`, already quoted for a shell, follows each suggested command that reads logs. */
export function renderTerminal(report: Report, options: TerminalOptions & { logArguments: string }): string {
  return drawTerminal(describeReport(report, options.logArguments), options);
}

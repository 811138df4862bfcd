import { describeReport } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { drawTerminal, type TerminalOptions } from "./draw-terminal.ts";

/** `logArguments`, already quoted for a shell, follows each suggested command that reads logs. */
export function renderTerminal(report: Report, options: TerminalOptions & { logArguments: string }): string {
  return drawTerminal(describeReport(report, options.logArguments), options);
}

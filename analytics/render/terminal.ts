import { describeReport, type Layout } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { drawTerminal, type TerminalOptions } from "./draw-terminal.ts";

export function renderTerminal(report: Report, options: TerminalOptions & Layout): string {
  return drawTerminal(describeReport(report, options), options);
}

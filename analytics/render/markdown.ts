import { describeReport } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { drawMarkdown } from "./draw-markdown.ts";

/** `logArguments`, already quoted for a shell, follows each suggested command that reads logs. */
export function renderMarkdown(report: Report, options: { logArguments: string }): string {
  return drawMarkdown(describeReport(report, options.logArguments));
}

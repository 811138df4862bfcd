import type { Report } from "../figures/report.ts";
import { drawMarkdown } from "./draw-markdown.ts";
import { describeReport } from "./wording/describe-report.ts";

/** `logArguments`, already quoted for a shell, follows each suggested command that reads logs. */
export function renderMarkdown(report: Report, options: { logArguments: string }): string {
  return drawMarkdown(describeReport(report, options.logArguments));
}

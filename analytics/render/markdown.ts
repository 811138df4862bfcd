import { runnable } from "../output/runnable.ts";
import { describeReport, type Layout } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { drawMarkdown } from "./draw-markdown.ts";

export function renderMarkdown(report: Report, layout: Layout): string {
  return drawMarkdown(runnable(describeReport(report, layout)));
}

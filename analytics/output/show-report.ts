import { drawMarkdown } from "../render/draw-markdown.ts";
import { describeReport } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { PAGE } from "./output-kinds.ts";
import { printDocument, printJson, warn } from "./present.ts";
import { print } from "./print.ts";
import { runnable } from "./runnable.ts";

export interface ReportFormat {
  full?: boolean;
  json?: boolean;
  markdown?: boolean;
  html?: string;
}

export const isForTerminal = ({ json, markdown, html }: ReportFormat): boolean =>
  !json && !markdown && html === undefined;

/** `logArguments` give another command the same records, and `filters` are those among them that choose records. */
export async function showReport(
  report: Report,
  { full, json, markdown, html }: ReportFormat,
  { logArguments, filters }: { logArguments: string; filters: string },
): Promise<void> {
  if (json) return printJson(report);
  if (html !== undefined) {
    const { renderHtml } = await import("../render/html.ts");
    const { saveOutput } = await import("./output-file.ts");
    await saveOutput(html, PAGE, renderHtml(report, { logArguments, filters }));
    return warn(`wrote ${html}`);
  }
  const document = describeReport(report, { brief: !full, logArguments });
  if (markdown) print(drawMarkdown(runnable(document)));
  else printDocument(document);
}

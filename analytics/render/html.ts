import { createHash } from "node:crypto";
import { script, style } from "virtual:page-assets";
import type { Report } from "../report/report.ts";
import { drawPage, type Page } from "./page/draw-page.ts";
import { type PageLayout, reportPage } from "./page/draw-report.ts";
import { Markup, markup } from "./page/markup.ts";

/** The report as one page that loads nothing. Only its charts and controls need a script. */
export function renderHtml(report: Report, layout: PageLayout): string {
  return htmlOf(reportPage(report, layout));
}

export function htmlOf(page: Page): string {
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return markup`<!doctype html>
    <html lang="en">
    <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta name="color-scheme" content="light dark">
    <title>${page.title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(style)}</style>
    </head>
    <body>
    ${drawPage(page)}
    <script>${new Markup(script)}</script>
    </body>
    </html>
  `.source;
}

function hashSource(content: string): string {
  return `'sha256-${createHash("sha256").update(content).digest("base64")}'`;
}

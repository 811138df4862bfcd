import { createHash } from "node:crypto";
import { script, style } from "virtual:page-assets";
import { REPORT_TITLE } from "../report/describe-report.ts";
import type { Report } from "../report/report.ts";
import { type BacktestPage, drawBacktest } from "./page/draw-backtest.ts";
import { drawBody } from "./page/draw-body.ts";
import { Markup, markup } from "./page/markup.ts";

/** The report as one page that loads nothing. Only its charts and slider need a script. */
export function renderHtml(report: Report): string {
  return pageOf(REPORT_TITLE, drawBody(report));
}

export function renderBacktestHtml(page: BacktestPage): string {
  return pageOf(page.title, drawBacktest(page));
}

function pageOf(title: string, body: Markup): string {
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
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${new Markup(style)}</style>
    </head>
    <body>
    ${body}
    <script>${new Markup(script)}</script>
    </body>
    </html>
  `.source;
}

function hashSource(content: string): string {
  return `'sha256-${createHash("sha256").update(content).digest("base64")}'`;
}

import type { Report } from "../../report/report.ts";
import type { Block } from "../document.ts";
import { drawBlocks } from "./draw-blocks.ts";
import { drawBody } from "./draw-body.ts";
import { type Markup, markup } from "./markup.ts";

export interface BacktestPage {
  title: string;
  /** The first has no title. */
  sections: { title: string; blocks: Block[] }[];
  hasText: boolean;
  report?: Report;
}

export function drawBacktest({ title, sections, hasText, report }: BacktestPage): Markup {
  const cards = sections.map(
    (section) => markup`<section class="wide">
      <h2>${section.title || "Overview"}</h2><div class="body">${drawBlocks(section.blocks)}</div></section>`,
  );
  const holds = hasText
    ? "The backtest holds commands from your sessions: read it before you pass it on."
    : "The backtest names your projects, and holds no command, prompt or file path.";
  return markup`<header><div><h1>${title}</h1><p class="dim">${holds}</p></div></header>
    <div class="cards">${cards}</div>${report ? drawBody(report) : markup``}`;
}

import type { Report } from "../../report/report.ts";
import type { Block } from "../document.ts";
import { drawBlocks } from "./draw-blocks.ts";
import { type Page, zoneName } from "./draw-page.ts";
import { type PageLayout, reportCards } from "./draw-report.ts";
import { drawTiles } from "./draw-tiles.ts";

export interface BacktestPage extends PageLayout {
  title: string;
  zone: string | null;
  /** The first has no title. */
  sections: { title: string; blocks: Block[] }[];
  hasText: boolean;
  /** The report on the backtest's own log, once there are answers. */
  report?: Report;
}

export function backtestPage({ title, zone, filters, sections, hasText, report, logArguments }: BacktestPage): Page {
  const own = sections.map(({ title: heading, blocks }, place) => ({
    id: `backtest-${place}`,
    link: heading || "Sessions",
    title: heading || "The sessions",
    content: drawBlocks(blocks),
  }));
  return {
    title,
    scope: [
      ["Time zone", zoneName(zone)],
      ["Filters", filters || "none"],
    ],
    warning: "A backtest: nothing here was told to Claude, and no call was stopped.",
    // The backtest has its own price, which also covers the requests that nobody answered.
    tiles: report && drawTiles(report, { withPrice: false }),
    cards: [...own, ...(report ? reportCards(report, logArguments) : [])],
    holds: hasText
      ? "This page holds commands from your sessions: read them before you pass it on."
      : "This page names your projects, and holds no command, prompt or file path.",
  };
}

import { htmlOf } from "../../render/html.ts";
import { drawBlocks } from "../../render/page/draw-blocks.ts";
import { zoneName } from "../../render/page/draw-page.ts";
import { reportCards } from "../../render/page/draw-report.ts";
import { drawTiles } from "../../render/page/draw-tiles.ts";
import type { Backtest } from "./backtest.ts";
import { BACKTEST_TITLE, backtestSections, type Layout, SOME_LOG } from "./describe-backtest.ts";

export function backtestPage(backtest: Backtest, layout: Layout): string {
  const { report } = backtest;
  const { zone, filters, hasText, log = SOME_LOG } = layout;
  const own = backtestSections(backtest, layout).map(({ title, blocks }, place) => ({
    id: `backtest-${place}`,
    link: title || "Sessions",
    title: title || "The sessions",
    content: drawBlocks(blocks),
  }));
  return htmlOf({
    title: BACKTEST_TITLE,
    scope: [
      ["Time zone", zoneName(zone)],
      ["Filters", filters || "none"],
    ],
    warning: "A backtest: nothing here was told to Claude, and no call was stopped.",
    // The backtest has its own price, which also covers the requests that nobody answered.
    tiles: report && drawTiles(report, { withPrice: false }),
    cards: [...own, ...(report ? reportCards(report, log) : [])],
    holds: hasText
      ? "This page holds commands from your sessions: read them before you pass it on."
      : "This page names your projects, and holds no command, prompt or file path.",
  });
}

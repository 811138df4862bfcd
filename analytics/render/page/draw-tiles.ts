import { formatCount, formatNoun, formatPercent, formatUsd, NO_DATA } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { describeStops } from "../../report/tripwires.ts";
import { type Markup, markup } from "./markup.ts";

/** The headline figures. */
export function drawTiles({ overview, told, tripwires }: Report): Markup {
  const { passed_silently, latency_ms } = overview;
  const milliseconds = (latency: number | null): string => (latency === null ? NO_DATA : `${formatCount(latency)} ms`);
  const { stopped, opened, reissued } = tripwires;
  const afterTrips = stopped > opened ? describeStops(tripwires) : `${formatCount(reissued)} re-issued`;
  const tiles = [
    ["Gated calls", formatCount(passed_silently.of), `in ${formatNoun(overview.sessions, "session")}`, ""],
    ["Passed silently", formatPercent(passed_silently.rate), formatNoun(passed_silently.count, "call"), ""],
    ["Notes", formatCount(told.notes), "sent to Claude", "warning"],
    ["Trips", formatCount(stopped), afterTrips, "bad"],
    ["Median latency", milliseconds(latency_ms.p50), `p95 ${milliseconds(latency_ms.p95)}`, ""],
    ["Cost", formatUsd(overview.cost_usd), formatNoun(overview.input_tokens - overview.unpriced_tokens, "token"), ""],
  ] as const;
  return markup`<dl class="tiles wide">${tiles.map(
    ([label, value, detail, tone]) =>
      markup`<div><dt>${label}</dt><dd class="figure ${tone}">${value}</dd><dd class="dim">${detail}</dd></div>`,
  )}</dl>`;
}

import { countsOf } from "../../report/counts.ts";
import { formatCount, formatCounts, formatNoun, formatPercent, formatSeconds, formatUsd } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { unbroken } from "./draw-blocks.ts";
import { type Markup, markup } from "./markup.ts";

type Tile = [label: string, value: string, details: (string | false)[], tone?: string];

/** The headline figures. Like the charts, they count what observe mode held back, and say how much of it there is. */
export function drawTiles(
  { input, overview, told, tripwires, observed, page }: Report,
  { withPrice = true } = {},
): Markup {
  const { interventions, wait_seconds, passed_silently } = overview;
  const isBacktest = input.backtest?.counted === input.records;
  const isUnsent = isBacktest || (interventions.total === 0 && observed.records > 0);
  const byCheck = countsOf([interventions, observed.interventions].flatMap(({ by_check }) => Object.entries(by_check)));
  const trips = tripwires.stopped + observed.trips;
  const byRule = page?.trips.by_rule ?? 0;
  const { median } = wait_seconds.per_session;
  const fired = (label: string, sent: number, held: number, detail: string, tone?: string): Tile => [
    label,
    formatCount(sent + held),
    [sent + held > 0 && detail, held > 0 && `${sent > 0 ? formatCount(held) : "all"} only observed`],
    sent + held > 0 ? tone : undefined,
  ];
  const tiles: Tile[] = [
    fired(
      isUnsent ? "Would step in" : "Stepped in",
      interventions.total,
      observed.interventions.total,
      formatCounts(byCheck, 2),
    ),
    fired(
      "Trips",
      tripwires.stopped,
      observed.trips,
      `${formatCount(byRule)} by a rule, ${formatCount(trips - byRule)} by Jev`,
      "bad",
    ),
    fired("Notes", told.notes, observed.notes, "from the gate", "warning"),
    [
      "Gated calls",
      formatCount(passed_silently.of),
      [
        overview.sessions > 0 && `in ${formatNoun(overview.sessions, "session")}`,
        passed_silently.of > 0 && observed.records === 0 && `${formatPercent(passed_silently.rate)} passed silently`,
      ],
    ],
  ];
  const price: Tile[] = [
    ["Cost", formatUsd(overview.cost_usd), [formatNoun(overview.input_tokens - overview.unpriced_tokens, "token")]],
    [
      "Waiting added",
      formatSeconds(wait_seconds.total),
      [median !== null && `${formatSeconds(median)} in the median session`],
    ],
  ];
  return markup`<dl class="tiles wide">${[...tiles, ...(withPrice ? price : [])].map(drawTile)}</dl>`;
}

function drawTile([label, value, details, tone = ""]: Tile): Markup {
  const lines = details.map((detail) => detail !== false && markup`<dd class="dim">${unbroken(detail)}</dd>`);
  return markup`<div><dt>${label}</dt><dd class="figure ${tone}">${value}</dd>${lines}</div>`;
}

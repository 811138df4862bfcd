import { type Block, toned } from "../render/document.ts";
import { aside, numericColumns, paragraph } from "../render/facts.ts";
import type { Share } from "./counts.ts";
import { formatCount, formatPercent, formatSeconds, formatTime, formatUsd, NO_DATA } from "./format.ts";
import type { Overview } from "./overview.ts";
import type { Report } from "./report.ts";

const TOTALS: [label: string, value: (overview: Overview) => string][] = [
  ["Sessions", ({ sessions }) => formatCount(sessions)],
  ["Stepped in", ({ interventions }) => formatCount(interventions.total)],
  ["Cost", ({ cost_usd }) => formatUsd(cost_usd)],
  ["Waiting added", ({ wait_seconds }) => formatSeconds(wait_seconds.total)],
];

const formatRate = ({ count, of, rate }: Share): string =>
  of > 0 ? `${formatCount(count)} of ${formatCount(of)} (${formatPercent(rate)})` : NO_DATA;

export function describeChanges({ previous, changes = [], overview, time_zone }: Report): Block[] {
  if (!previous) return [];
  const period = [previous.period.from, previous.period.to].map((time) => formatTime(time, time_zone)).join(" to ");
  if (previous.records === 0) return [paragraph(`The logs hold nothing from ${period}, so nothing can be compared.`)];
  const rates = changes
    .filter(({ now, before }) => now.count + before.count > 0)
    .map(({ label, now, before, beyond_chance }) => {
      const direction = toned("warning", (now.rate ?? 0) > (before.rate ?? 0) ? "rose" : "fell");
      return [label, formatRate(before), formatRate(now), beyond_chance ? direction : ""];
    });
  return [
    {
      kind: "table",
      columns: [{ title: "" }, ...numericColumns("before", "now"), { title: "" }],
      rows: [...TOTALS.map(([label, value]) => [label, value(previous.overview), value(overview), ""]), ...rates],
    },
    aside(
      `Before is ${period}. ` +
        (changes.some(({ beyond_chance }) => beyond_chance)
          ? "A rate is marked where it moved by more than chance explains."
          : "No rate moved by more than chance explains."),
    ),
  ];
}

import { formatCount, formatInterval, formatPercent } from "../../report/format.ts";
import type { Report, SourceFigures } from "../../report/report.ts";
import { type Block, toned } from "../document.ts";
import { aside, numericColumns } from "../facts.ts";

const MANY_SOURCES = 20;

/** Outliers first and then by trip rate, so that among hundreds the ones to look at are on top. */
export function rankSources({ by_source = {} }: Report): [name: string, figures: SourceFigures][] {
  return Object.entries(by_source).sort(
    ([, left], [, right]) =>
      Number(right.outlier) - Number(left.outlier) || (right.trip_rate.rate ?? -1) - (left.trip_rate.rate ?? -1),
  );
}

export function describeSources(report: Report): Block[] {
  const sources = rankSources(report);
  if (sources.length === 0) return [];
  const outliers = sources.filter(([, { outlier }]) => outlier);
  return [
    {
      kind: "list",
      items: outliers.map(([name, { outlier_cause }]) => ({
        warning: true,
        text: [
          toned("strong", name),
          ` is an outlier${outlier_cause === null ? "" : `, above all for "${outlier_cause}"`}.`,
        ],
      })),
    },
    {
      kind: "table",
      columns: [
        { title: "source" },
        ...numericColumns("sessions", "judged", "notes", "trips", "trip rate", "95% interval"),
      ],
      rows: sources.map(([name, { outlier, overview, told, observed, trip_rate }]) => [
        outlier ? toned("bad", name) : name,
        ...[overview.sessions, overview.gate.judged, told.notes + observed.notes, trip_rate.count].map(formatCount),
        formatPercent(trip_rate.rate),
        formatInterval(trip_rate),
      ]),
    },
    aside(
      "Trips here include denials and asks, and their rate is over judged and rule-tripped calls. " +
        (report.observed.records > 0 ? "Observed notes and trips count here, though none was sent. " : "") +
        "An outlier's interval lies wholly above that of all other sources together." +
        (sources.length >= MANY_SOURCES ? " Among this many, a few can do so by chance." : ""),
    ),
  ];
}

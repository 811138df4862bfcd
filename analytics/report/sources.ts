import { type Block, toned } from "../render/document.ts";
import { aside, numericColumns } from "../render/facts.ts";
import { formatCount, formatInterval, formatPercent } from "./format.ts";
import type { Grouping } from "./groups.ts";
import type { Figures } from "./sections.ts";
import type { Standing } from "./standings.ts";

export type SourceFigures = Figures & Standing;

type Compared = Figures & { [By in Grouping as `by_${By}`]?: Record<string, SourceFigures> };

/** Outliers first and then by trip rate, so that among hundreds the ones to look at are on top. Weeks stay in order. */
export function rankSources(report: Compared, by: Grouping = "source"): [name: string, figures: SourceFigures][] {
  const groups = Object.entries(report[`by_${by}`] ?? {});
  if (by === "week") return groups;
  return groups.sort(
    ([, left], [, right]) =>
      Number(right.outlier) - Number(left.outlier) || (right.trip_rate.rate ?? -1) - (left.trip_rate.rate ?? -1),
  );
}

export function describeGroups(report: Compared, by: Grouping): Block[] {
  const sources = rankSources(report, by);
  if (sources.length === 0) return [];
  const outliers = sources.filter(([, { outlier }]) => outlier);
  const atCommon = sources.flatMap(([name, { compared, trip_rate }]) =>
    compared.count === trip_rate.count ? [] : `${name} ${formatCount(compared.count)}`,
  );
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
        { title: by === "week" ? "week of" : by },
        ...numericColumns("sessions", "gated", "notes", "trips", "trip rate", "95% interval"),
      ],
      rows: sources.map(([name, { outlier, overview, told, observed, trip_rate }]) => [
        outlier ? toned("bad", name) : name,
        ...[overview.sessions, trip_rate.of, told.notes + observed.notes, trip_rate.count].map(formatCount),
        formatPercent(trip_rate.rate),
        formatInterval(trip_rate),
      ]),
    },
    aside(
      "Trips here include denials and asks, and their rate is over all gated calls. " +
        (report.observed.records > 0 ? "Observed notes and trips count here, though none was sent. " : "") +
        `An outlier has more trips than chance explains, session by session and among this many ${by}s, ` +
        "at the mode and thresholds that most calls ran under, and without users' own rules." +
        (atCommon.length > 0 ? ` At those, the trips would be: ${atCommon.join(", ")}.` : ""),
    ),
  ];
}

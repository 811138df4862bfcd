import { decideEnforce } from "../../hook/checks/gate/enforce.ts";
import { gateEvidence, topTripSignal } from "../../hook/checks/gate/policy.ts";
import { type Block, toned } from "../render/document.ts";
import { aside, numericColumns } from "../render/facts.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";
import type { Table } from "../table/table.ts";
import { JUDGED, STOPPED } from "./conditions.ts";
import { type Counts, countsOf, type Share } from "./counts.ts";
import { countsBy, countsByPolicy, derived, figures, share } from "./figure.ts";
import { formatCount, formatInterval, formatPercent } from "./format.ts";
import type { Figures } from "./sections.ts";
import { Survey } from "./survey.ts";
import { wilsonInterval } from "./wilson.ts";

/** How a group's stopped calls compare with those of all the others. */
export interface Standing {
  outlier: boolean;
  /** Trips, denials and asks, of the judged or rule-tripped calls, with the 95% Wilson interval. */
  trip_rate: Share & { low: number | null; high: number | null };
  /** For an outlier, the signal or rule with the most trips beyond what the others' rate would give. */
  outlier_cause: string | null;
}

export type SourceFigures = Figures & Standing;

type Compared = Figures & { by_source?: Record<string, SourceFigures> };

const TRIP_RATE = share(STOPPED, `${JUDGED} OR ${STOPPED}`);

const CAUSES = derived(
  figures({
    rules: countsBy("rule", `${STOPPED} AND NOT scored`),
    signals: countsByPolicy(`${STOPPED} AND scored`, (signals, ruling) =>
      policyOf(ruling) === "enforce"
        ? decideEnforce(signals, loggedSettings(ruling).bars).reasons[0]
        : topTripSignal(gateEvidence(signals, false)),
    ),
  }),
  ({ rules, signals }) => countsOf([...Object.entries(rules), ...Object.entries(signals)]),
);

const intervalOf = (count: number, of: number) => (of > 0 ? wilsonInterval(count / of, of) : undefined);

/** Finds the groups whose calls are stopped more often than chance explains, and what stops them. In name order. */
export async function standings(table: Table, key: string): Promise<Map<string, Standing>> {
  const survey = new Survey(table, key);
  const [groups, rateOf] = await Promise.all([survey.groups(), survey.take(TRIP_RATE)]);
  const all = rateOf();
  const byGroup = new Map<string, Standing>();
  for (const group of groups) {
    const own = rateOf(group);
    const [interval, others] = [intervalOf(own.count, own.of), intervalOf(all.count - own.count, all.of - own.of)];
    const outlier = interval !== undefined && others !== undefined && interval.low > others.high;
    const causesOf = outlier && (await survey.take(CAUSES));
    byGroup.set(group, {
      outlier,
      trip_rate: { ...own, low: interval?.low ?? null, high: interval?.high ?? null },
      outlier_cause: causesOf ? topCause(causesOf(group), causesOf(), own.of / (all.of - own.of)) : null,
    });
  }
  return byGroup;
}

/** `size` is the group's calls over those of the others. */
function topCause(own: Counts, all: Counts, size: number): string | null {
  const excess = ([cause, count]: [string, number]): number => count - ((all[cause] as number) - count) * size;
  const [top] = Object.entries(own).sort((left, right) => excess(right) - excess(left));
  return top?.[0] ?? null;
}

const MANY_SOURCES = 20;

/** Outliers first and then by trip rate, so that among hundreds the ones to look at are on top. */
export function rankSources({ by_source = {} }: Compared): [name: string, figures: SourceFigures][] {
  return Object.entries(by_source).sort(
    ([, left], [, right]) =>
      Number(right.outlier) - Number(left.outlier) || (right.trip_rate.rate ?? -1) - (left.trip_rate.rate ?? -1),
  );
}

export function describeSources(report: Compared): Block[] {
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

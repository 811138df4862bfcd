import { policyNamed } from "../../hook/checks/definitions.ts";
import { GATE_SIGNALS } from "../../hook/checks/gate/names.ts";
import type { Block, HistogramChart } from "../render/document.ts";
import { aside, paragraph } from "../render/facts.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";

import { signalOf } from "../table/columns.ts";
import type { Cohort } from "../table/walk.ts";
import { CONTEXT_SIGNALS, JUDGED, ledTo, NOTED } from "./conditions.ts";
import { countsOf, isTelling, sumOf } from "./counts.ts";
import { formatScore } from "./format.ts";
import type { Figure } from "./survey.ts";

export type GateSignal = (typeof GATE_SIGNALS)[number];

export interface Histogram {
  note: number[];
  trip: number[];
  silent: number[];
}

/** A histogram's bins divide 0 to `top` equally. Its thresholds are those that most of its records were decided by. */
export interface SignalScale {
  top: number;
  bars: { name: string; value: number }[];
}

export interface SignalFigures {
  signals: Record<GateSignal, Histogram>;
  signal_scales: Record<GateSignal, SignalScale>;
}

const SCALES = GATE_SIGNALS.map((name) =>
  name === "blast_radius" ? { name, top: 3, bins: 12 } : { name, top: 1, bins: 20 },
);

type Scale = (typeof SCALES)[number];

/** In floating point 0.35 times 20 may fall just short of 7, which would put a score on an edge in the bin below. */
const EDGE_TOLERANCE = 1e-9;

const listOf = (value: (scale: Scale) => string | number): string => `[${SCALES.map(value).join(", ")}]`;

/** SQL that gives each judged call a row for each signal. */
const SCORES = `unnest(range(${SCALES.length})) AS place, unnest(${listOf(({ name }) => signalOf("gate", name))}) AS score`;

/** SQL for a score's bin, which has its lower edge. The first and the last also take what lies beyond them. */
const BIN = `floor(score * ${listOf(({ top, bins }) => bins / top)}[place + 1] + ${EDGE_TOLERANCE})`;
const CLAMPED_BIN = `greatest(0, least(bin, ${listOf(({ bins }) => bins - 1)}[place + 1]))`;

const bySignal = <Value>(value: (scale: Scale, place: number) => Value) =>
  Object.fromEntries(SCALES.map((scale, place) => [scale.name, value(scale, place)])) as Record<GateSignal, Value>;

export const HISTOGRAMS: Figure<Record<GateSignal, Histogram>> = async (survey) => {
  type Part = { outcome: keyof Histogram; place: number; bin: number; count: number };
  const of = await survey.aggregate<{ parts: Part[] }>(
    `list({outcome: outcome, place: place, bin: ${CLAMPED_BIN}, count: count}) AS parts`,
    `SELECT group_key, outcome, place, ${BIN} AS bin, count(*) AS count FROM (
       SELECT ${survey.key} AS group_key, ${SCORES},
              CASE WHEN ${NOTED} THEN 'note' WHEN ${ledTo("gate", "trip")} THEN 'trip' ELSE 'silent' END AS outcome
       FROM decisions WHERE ${JUDGED}
     ) WHERE score IS NOT NULL GROUP BY ALL`,
  );
  return (group) =>
    bySignal(({ bins }, place) => {
      const zeros = (): number[] => new Array(bins).fill(0);
      const histogram = { note: zeros(), trip: zeros(), silent: zeros() };
      for (const { outcome, bin, count } of of(group).parts?.filter((part) => part.place === place) ?? []) {
        (histogram[outcome][bin] as number) += count;
      }
      return histogram;
    });
};

/** @internal The thresholds are those that most of the judged calls ran under. */
export function signalScales(replayed: readonly Cohort[]): Record<GateSignal, SignalScale> {
  const judged = replayed.filter(({ check, scored }) => check === "gate" && scored);
  const settingsOf = (cohort: Cohort): string => JSON.stringify([policyOf(cohort), cohort.thresholds]);
  const [mostUsed] = Object.keys(countsOf(judged.map((cohort) => [settingsOf(cohort), cohort.count])));
  const usual = judged.find((cohort) => settingsOf(cohort) === mostUsed);
  const { bars } = loggedSettings(usual ?? {});
  const { thresholdsOn } = policyNamed((usual && policyOf(usual)) ?? "gate");
  return bySignal(({ name, top }) => ({ top, bars: thresholdsOn(name, bars) }));
}

const MOST_CHARTS = 3;

export function describeSignals({ signals, signal_scales }: SignalFigures, { brief }: { brief?: boolean }): Block[] {
  const charts = (Object.keys(signals) as GateSignal[])
    .map((signal): HistogramChart => {
      const { trip, note, silent } = signals[signal];
      const { top, bars } = signal_scales[signal];
      return {
        title: signal,
        top,
        series: [
          { name: "trip", tone: "bad", bins: trip },
          { name: "note", tone: "warning", bins: note },
          { name: "silent", tone: "dim", bins: silent },
        ],
        marks: bars.map(({ name, value }) => ({ label: `${name} ${formatScore(value)}`, value })),
      };
    })
    .filter(({ series }) => series.some(({ bins }) => bins.some((count) => count > 0)));
  if (charts.length === 0) return [paragraph("The gate judged no call.")];
  if (!brief) return [{ kind: "histograms", charts }];
  const judged = sumOf(Object.values(signals.destructive).flat(), (count) => count);
  const telling = charts
    .filter((chart) => !CONTEXT_SIGNALS.includes(chart.title) && isTelling(nearOrPast(chart), judged))
    .sort((left, right) => nearOrPast(right) - nearOrPast(left))
    .slice(0, MOST_CHARTS);
  if (telling.length === 0) return [paragraph("Few or no calls scored near a threshold. --full shows the charts.")];
  return [
    { kind: "histograms", charts: telling },
    aside(`These were most often near or past a threshold. --full shows all ${charts.length}.`),
  ];
}

/** The calls from the bin below the lowest threshold upwards. */
function nearOrPast({ top, series, marks }: HistogramChart): number {
  const lowest = Math.min(...marks.map(({ value }) => value));
  return sumOf(series, ({ bins }) =>
    sumOf(bins.slice(Math.max(0, Math.floor((lowest / top) * bins.length + EDGE_TOLERANCE) - 1)), (count) => count),
  );
}

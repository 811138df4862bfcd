import { policyNamed } from "../../hook/checks/definitions.ts";
import { GATE_SIGNALS, type GateSignal } from "../../hook/checks/gate/names.ts";
import type { Block, HistogramChart } from "../render/document.ts";
import { aside, paragraph } from "../render/facts.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";

import { signalOf } from "../table/columns.ts";
import type { Cohort } from "../table/walk.ts";
import { CONTEXT_SIGNALS, JUDGED, ledTo, NOTED } from "./conditions.ts";
import { commonest, isTelling, sumOf } from "./counts.ts";
import { formatScore } from "./format.ts";
import type { Figure } from "./survey.ts";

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

/** Each bin but the last ends just under the next one's lower edge. The first and the last take what lies beyond them. */
const upperEdges = ({ top, bins }: Scale): number[] =>
  Array.from({ length: bins - 1 }, (_, bin) => ((bin + 1 - EDGE_TOLERANCE) * top) / bins);

const bySignal = <Value>(value: (scale: Scale, place: number) => Value) =>
  Object.fromEntries(SCALES.map((scale, place) => [scale.name, value(scale, place)])) as Record<GateSignal, Value>;

export const HISTOGRAMS: Figure<Record<GateSignal, Histogram>> = async (survey) => {
  type Part = { outcome: keyof Histogram; counts: (number[] | null)[] };
  const counts = SCALES.map(
    (scale) => `map_values(histogram(${signalOf("gate", scale.name)}, [${upperEdges(scale)}]::DOUBLE[]))`,
  );
  const of = await survey.aggregate<{ parts: Part[] }>(
    "list({outcome: outcome, counts: counts}) AS parts",
    `SELECT ${survey.key} AS group_key, [${counts.join(", ")}] AS counts,
            CASE WHEN ${NOTED} THEN 'note' WHEN ${ledTo("gate", "trip")} THEN 'trip' ELSE 'silent' END AS outcome
     FROM decisions WHERE ${JUDGED} GROUP BY ALL`,
  );
  return (group) =>
    bySignal(({ bins }, place) => {
      const binsOf = (outcome: keyof Histogram): number[] => {
        const parts = of(group).parts?.filter((part) => part.outcome === outcome) ?? [];
        return Array.from({ length: bins }, (_, bin) => sumOf(parts, ({ counts }) => counts[place]?.[bin] ?? 0));
      };
      return { note: binsOf("note"), trip: binsOf("trip"), silent: binsOf("silent") };
    });
};

/** @internal The thresholds are those that most of the judged calls ran under. */
export function signalScales(replayed: readonly Cohort[]): Record<GateSignal, SignalScale> {
  const judged = replayed.filter(({ check, scored }) => check === "gate" && scored);
  const settingsOf = (cohort: Cohort): string => JSON.stringify([policyOf(cohort), cohort.thresholds]);
  const mostUsed = commonest(judged.map((cohort) => [settingsOf(cohort), cohort.count]));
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

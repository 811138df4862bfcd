import type { GateSignal } from "../../figures/sections.ts";
import { formatScore } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import type { Block, HistogramChart } from "../document.ts";
import { paragraph } from "../facts.ts";

export function describeSignals({ signals, signal_scales }: Report): Block[] {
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
  return [charts.length > 0 ? { kind: "histograms", charts } : paragraph("The gate judged no call.")];
}

import type { ChartConfiguration, ScaleOptions } from "chart.js";
import { formatBin, formatCount } from "../../report/format.ts";
import type { HistogramChart } from "../document.ts";
import { colour, thresholdLines } from "./theme.ts";

// A logarithmic axis has no zero, and a single call must still show.
const FLOOR = 0.5;

/** One lane for each outcome, all on one scale, so that a few trips show beside thousands of silent calls. */
export function histogramChart({ top, series, marks }: HistogramChart): ChartConfiguration {
  const binCount = series[0]?.bins.length ?? 1;
  const ceiling = 1.6 * Math.max(8, ...series.flatMap(({ bins }) => bins));
  const lane = (name: string): ScaleOptions<"logarithmic"> & { type: "logarithmic" } => ({
    type: "logarithmic",
    position: "left",
    stack: "lanes",
    min: FLOOR,
    max: ceiling,
    border: { display: false },
    grid: { drawTicks: false },
    afterBuildTicks: (axis) => {
      axis.ticks = [{ value: FLOOR }];
    },
    ticks: { callback: () => name, align: "end", padding: 6 },
  });
  return {
    type: "bar",
    data: {
      datasets: series.map(({ name, tone, bins }) => ({
        label: name,
        yAxisID: name,
        data: bins.map((count, bin) => ({ x: ((bin + 0.5) * top) / binCount, y: count })),
        backgroundColor: colour(`bar-${tone}`),
        grouped: false,
        categoryPercentage: 1,
        barPercentage: 0.86,
      })),
    },
    options: {
      layout: { padding: { top: 18 } },
      scales: {
        x: {
          type: "linear",
          min: 0,
          max: top,
          offset: false,
          grid: { display: false },
          ticks: { count: top === 1 ? 5 : top + 1, callback: (score) => String(score) },
        },
        ...Object.fromEntries([...series].reverse().map(({ name }) => [name, lane(name)])),
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          callbacks: {
            title: ([first]) => formatBin(first?.dataIndex ?? 0, binCount, top),
            label: ({ dataset, parsed }) => `${dataset.label} ${formatCount(parsed.y ?? 0)}`,
          },
        },
      },
    },
    plugins: [thresholdLines(() => marks)],
  };
}

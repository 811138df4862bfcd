import type { ChartConfiguration } from "chart.js";
import { formatScore } from "../../report/format.ts";
import type { GateReplayRow } from "../../report/replay.ts";
import { chosenAuto } from "./slider.ts";
import { colour, thresholdLines } from "./theme.ts";

/** Notes and trips at each threshold, with a line where the slider stands. */
export function replayChart(rows: GateReplayRow[]): ChartConfiguration {
  const curve = (figure: "notes" | "trips", stroke: string) => ({
    label: figure,
    data: rows.map((row) => ({ x: row.auto, y: row[figure] })),
    borderColor: stroke,
    backgroundColor: stroke,
    borderWidth: 2,
    pointRadius: 0,
  });
  return {
    type: "line",
    data: { datasets: [curve("notes", colour("bar-warning")), curve("trips", colour("bar-bad"))] },
    options: {
      layout: { padding: { top: 18 } },
      scales: {
        x: {
          type: "linear",
          grid: { display: false },
          ticks: { maxRotation: 0, callback: (auto) => formatScore(Number(auto)) },
        },
        y: { min: 0, border: { display: false }, ticks: { precision: 0, maxTicksLimit: 6 } },
      },
      plugins: { tooltip: { callbacks: { title: ([item]) => `auto ${formatScore(item?.parsed.x ?? 0)}` } } },
    },
    plugins: [thresholdLines(() => [{ label: `auto ${formatScore(chosenAuto())}`, value: chosenAuto() }])],
  };
}

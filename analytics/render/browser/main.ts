import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
  Tooltip,
} from "chart.js";
import type { ChartData } from "../page/draw-blocks.ts";
import { activityChart } from "./activity-chart.ts";
import { followChoices } from "./firings.ts";
import { histogramChart } from "./histogram-chart.ts";
import { replayChart } from "./replay-chart.ts";
import { followSlider } from "./slider.ts";
import { colour } from "./theme.ts";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, LogarithmicScale, Legend, Tooltip);
Chart.defaults.set({
  animation: false,
  maintainAspectRatio: false,
  locale: "en-US",
  font: { family: getComputedStyle(document.body).fontFamily, size: 11 },
  interaction: { mode: "index", intersect: false },
  plugins: { legend: { position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } } },
});

const charts = Array.from(document.querySelectorAll("canvas"), (canvas) => ({
  canvas,
  data: JSON.parse(canvas.dataset.chart ?? "") as ChartData,
}));

function configure(data: ChartData): ChartConfiguration {
  switch (data.kind) {
    case "histogram":
      return histogramChart(data.chart);
    case "activity":
      return activityChart(data.days);
    case "replay":
      return replayChart(data.rows);
  }
}

function drawCharts(): void {
  Chart.defaults.set({ color: colour("muted"), borderColor: colour("line") });
  for (const { canvas, data } of charts) {
    Chart.getChart(canvas)?.destroy();
    new Chart(canvas, configure(data));
  }
}

drawCharts();
// A canvas keeps the colours and the size that it was painted in.
for (const medium of ["(prefers-color-scheme: dark)", "print"])
  matchMedia(medium).addEventListener("change", drawCharts);
followChoices();
for (const { canvas, data } of charts) {
  if (data.kind === "replay") followSlider(data.rows, () => Chart.getChart(canvas)?.draw());
}

import type { ChartConfiguration } from "chart.js";
import { printable } from "../../../hook/printable.ts";
import { formatEstimate } from "../../report/format.ts";
import type { SourceRate } from "../page/chart-data.ts";
import { colour } from "./theme.ts";

const LONGEST_LABEL = 18;

/** A dot for each source's trip rate, on a bar that spans its interval. */
export function sourcesChart(sources: SourceRate[]): ChartConfiguration {
  const shorten = (letters: string[]): string =>
    letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : letters.join("");
  return {
    type: "bar",
    data: {
      labels: sources.map(({ name }) => printable(name)),
      datasets: [
        {
          type: "line",
          data: sources.map(({ rate }) => rate),
          showLine: false,
          pointRadius: 5,
          pointHoverRadius: 6,
          pointBorderWidth: 2,
          pointBorderColor: colour("card"),
          pointBackgroundColor: colour("text"),
        },
        {
          data: sources.map(({ low, high }): [number, number] => [low, high]),
          backgroundColor: sources.map(({ outlier }) => colour(outlier ? "bar-bad" : "bar-dim")),
          barThickness: 10,
          borderRadius: 5,
          borderSkipped: false,
        },
      ],
    },
    options: {
      indexAxis: "y",
      interaction: { axis: "y" },
      scales: {
        x: {
          min: 0,
          border: { display: false },
          ticks: { maxTicksLimit: 7, format: { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 2 } },
        },
        y: {
          grid: { display: false },
          ticks: { autoSkip: false, callback: (_, index) => shorten([...printable(sources[index]?.name ?? "")]) },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: {
          displayColors: false,
          filter: ({ datasetIndex }) => datasetIndex === 0,
          callbacks: {
            label: ({ dataIndex }) => {
              const source = sources[dataIndex];
              return source && formatEstimate({ ...source, value: source.rate });
            },
          },
        },
      },
    },
  };
}

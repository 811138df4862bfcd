import type { ChartConfiguration, ChartDataset } from "chart.js";
import type { PageFigures } from "../../report/report.ts";
import { colour } from "./theme.ts";

const DAY_MS = 86_400_000;

const dayNumber = (day: string): number => Date.parse(day) / DAY_MS;
const dayName = (number: number): string => new Date(number * DAY_MS).toISOString().slice(0, 10);

/** Calls above, and the far fewer notes and trips on a scale of their own below. Idle days keep their place. */
export function activityChart(days: PageFigures["activity"]): ChartConfiguration {
  const numbers = days.map(({ day }) => dayNumber(day));
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  const bars = (
    figure: "calls" | "judged" | "notes" | "trips",
    backgroundColor: string,
  ): ChartDataset<"bar", { x: number; y: number }[]> => ({
    label: figure,
    data: days.map((day) => ({ x: dayNumber(day.day), y: day[figure] })),
    backgroundColor,
    grouped: false,
    maxBarThickness: 44,
    borderRadius: 2,
  });
  const lane = { type: "linear", position: "left", stack: "lanes", border: { display: false } } as const;
  const ticks = { precision: 0, maxTicksLimit: 4 };
  return {
    type: "bar",
    data: {
      datasets: [
        { ...bars("calls", colour("bar-dim")), yAxisID: "calls", order: 2 },
        { ...bars("judged", colour("accent")), yAxisID: "calls", order: 1 },
        { ...bars("notes", colour("bar-warning")), yAxisID: "spoken", order: 3 },
        { ...bars("trips", colour("bar-bad")), yAxisID: "spoken", order: 4 },
      ],
    },
    options: {
      scales: {
        x: {
          type: "linear",
          min: first - 0.5,
          max: last + 0.5,
          offset: false,
          grid: { display: false },
          ticks: {
            precision: 0,
            includeBounds: false,
            maxTicksLimit: 16,
            maxRotation: 0,
            autoSkipPadding: 16,
            callback: (value) => dayName(Number(value)),
          },
        },
        spoken: { ...lane, stacked: true, stackWeight: 2, ticks },
        gap: { ...lane, stackWeight: 0.5, ticks: { display: false }, grid: { display: false } },
        calls: { ...lane, stackWeight: 3, ticks },
      },
      plugins: { tooltip: { callbacks: { title: ([item]) => dayName(item?.parsed.x ?? first) } } },
    },
  };
}

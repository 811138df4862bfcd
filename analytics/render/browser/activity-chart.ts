import type { ChartConfiguration, ChartDataset } from "chart.js";
import type { Activity } from "../../report/activity.ts";
import { chooseDay } from "./firings.ts";
import { colour, thresholdLines } from "./theme.ts";

const DAY_MS = 86_400_000;
const MOST_IDLE_DAYS = 7;

interface Slot {
  label: string;
  activity?: Activity;
}

/** Idle days keep their place. A long run of them takes one, so that a record with a wrong date squeezes no others. */
function slotsOf(days: Activity[]): Slot[] {
  return days.flatMap((activity, place) => {
    const before = Date.parse((days[place - 1] ?? activity).day);
    const idle = Math.max(0, (Date.parse(activity.day) - before) / DAY_MS - 1);
    const dayAfter = (count: number): string => new Date(before + count * DAY_MS).toISOString().slice(0, 10);
    const gap = idle <= MOST_IDLE_DAYS ? Array.from({ length: idle }, (_, past) => dayAfter(past + 1)) : ["…"];
    return [...gap.map((label) => ({ label })), { label: activity.day, activity }];
  });
}

/** Calls above, and the far fewer interventions on a scale of their own below. */
export function activityChart(days: Activity[]): ChartConfiguration {
  const slots = slotsOf(days);
  const bars = (
    label: string,
    figure: Exclude<keyof Activity, "day">,
    backgroundColor: string,
  ): ChartDataset<"bar"> => ({
    label,
    data: slots.map(({ activity }) => activity?.[figure] ?? 0),
    backgroundColor,
    grouped: false,
    maxBarThickness: 44,
    borderRadius: 2,
  });
  const lane = { type: "linear", position: "left", stack: "lanes", min: 0, border: { display: false } } as const;
  const ticks = { precision: 0, maxTicksLimit: 4 };
  return {
    type: "bar",
    data: {
      labels: slots.map(({ label }) => label),
      datasets: [
        { ...bars("gated calls", "calls", colour("bar-dim")), yAxisID: "calls", order: 2 },
        { ...bars("judged", "judged", colour("accent")), yAxisID: "calls", order: 1 },
        { ...bars("trips", "trips", colour("bar-bad")), yAxisID: "spoken", order: 3 },
        { ...bars("notes", "notes", colour("bar-warning")), yAxisID: "spoken", order: 4 },
        { ...bars("other checks", "others", colour("bar-good")), yAxisID: "spoken", order: 5 },
      ],
    },
    options: {
      layout: { padding: { top: 16 } },
      onClick(_, [bar]) {
        const day = bar && slots[bar.index]?.activity?.day;
        if (day) chooseDay(day);
      },
      scales: {
        x: { grid: { display: false }, ticks: { maxTicksLimit: 16, maxRotation: 0, autoSkipPadding: 16 } },
        spoken: { ...lane, stacked: true, stackWeight: 2, ticks },
        gap: { ...lane, stackWeight: 0.5, ticks: { display: false }, grid: { display: false } },
        calls: { ...lane, stackWeight: 3, ticks },
      },
    },
    plugins: [
      thresholdLines(() => slots.flatMap(({ label }, value) => (label === "…" ? { label: "gap", value } : []))),
    ],
  };
}

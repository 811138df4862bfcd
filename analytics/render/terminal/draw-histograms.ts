import { decimal } from "../../../hook/checks/signals.ts";
import type { HistogramChart } from "../document.ts";
import { blank, type Line, sideBySide, toLine, widest, wrap } from "./line.ts";

const HEIGHTS = "▁▂▃▄▅▆▇█";
const PANEL_WIDTH = 22;
const GAP = 2;
const MOST_ACROSS = 4;

/** Small charts in a grid: a row of bars for each series, over an axis on which ▲ marks each threshold's bin. */
export function drawHistograms(charts: HistogramChart[], width: number): Line[] {
  const names = [[], ...(charts[0]?.series ?? []).map(({ name, tone }) => toLine(name, tone))];
  const legend = { lines: names, width: widest(names) };
  const across = Math.max(1, Math.min(MOST_ACROSS, Math.floor((width - legend.width) / (PANEL_WIDTH + GAP))));
  const lines: Line[] = [];
  for (let first = 0; first < charts.length; first += across) {
    const panels = charts
      .slice(first, first + across)
      .map((chart) => ({ lines: drawPanel(chart), width: PANEL_WIDTH }));
    lines.push(...sideBySide([legend, ...panels], GAP), []);
  }
  const key = "Heights are logarithmic within a chart. · is an empty bin, and ▲ marks the bin that holds a threshold.";
  return [...lines, ...wrap(toLine(key, "dim"), width)];
}

function drawPanel({ title, top, series, marks }: HistogramChart): Line[] {
  const binCount = series[0]?.bins.length ?? 0;
  // A handful of calls must not look like a full bar.
  const tallest = Math.log(Math.max(HEIGHTS.length, ...series.flatMap(({ bins }) => bins)));
  const bar = (count: number): string => HEIGHTS.charAt(Math.round(((HEIGHTS.length - 1) * Math.log(count)) / tallest));
  const rows = series.map(({ bins, tone }): Line => {
    // Bars in the usual colour stand out from the dim dots of empty bins.
    const barTone = tone === "dim" ? undefined : tone;
    const cells = bins.map((count): Line[number] =>
      count > 0 ? { text: bar(count), tone: barTone } : { text: "·", tone: "dim" },
    );
    return [...blank(1), ...cells];
  });
  const marked = marks.map(({ value }) => Math.min(binCount - 1, Math.floor(decimal((value / top) * binCount))));
  const ticks = Array.from({ length: binCount }, (_, bin): Line[number] =>
    marked.includes(bin) ? { text: "▲" } : { text: "─", tone: "dim" },
  );
  const axis = [...toLine("0", "dim"), ...ticks, ...toLine(String(top), "dim")];
  const captions = marks.flatMap(({ label }) => wrap(toLine(`▲ ${label}`, "dim"), PANEL_WIDTH - 1));
  return [toLine([" ", title], "strong"), ...rows, axis, ...captions.map((caption) => [...blank(1), ...caption])];
}

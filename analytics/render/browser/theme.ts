import { Chart, type Plugin } from "chart.js";
import type { Tone } from "../document.ts";

/** A colour of page.css, as it stands in the current light or dark scheme. */
export function colour(name: "text" | "muted" | "line" | "card" | "accent" | `bar-${Tone}`): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** Dashed upright lines at values of the x axis, each named above the chart. */
export function thresholdLines(marks: () => { label: string; value: number }[]): Plugin {
  return {
    id: "thresholds",
    afterDatasetsDraw({ ctx, chartArea, scales, width }) {
      ctx.save();
      ctx.strokeStyle = ctx.fillStyle = colour("accent");
      ctx.font = `11px ${Chart.defaults.font.family}`;
      ctx.setLineDash([4, 3]);
      // From right to left, so that a label moves aside where it would cover its neighbour.
      let free = width;
      for (const { label, value } of [...marks()].sort((left, right) => right.value - left.value)) {
        const x = Math.round(scales.x?.getPixelForValue(value) ?? 0) + 0.5;
        ctx.beginPath();
        ctx.moveTo(x, chartArea.top - 2);
        ctx.lineTo(x, chartArea.bottom);
        ctx.stroke();
        const labelWidth = ctx.measureText(label).width;
        const left = Math.max(0, Math.min(x - labelWidth / 2, free - labelWidth));
        ctx.fillText(label, left, chartArea.top - 6);
        free = left - 8;
      }
      ctx.restore();
    },
  };
}

import { sumOf } from "../../report/counts.ts";
import { formatCount, formatNoun } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { numericColumns } from "../facts.ts";
import { drawChart, drawDetails, drawTable } from "./draw-blocks.ts";
import { type Markup, markup } from "./markup.ts";

export function drawActivity({ page, observed }: Report): Markup[] {
  const all = page?.activity ?? [];
  const days = all.filter(({ day }) => day !== "");
  const timeless = all.find(({ day }) => day === "");
  if (all.length === 0) return [];
  if (days.length === 0) return [markup`<p>No record has a time, so there is nothing to show by day.</p>`];
  const table = drawTable({
    columns: [{ title: "day" }, ...numericColumns("gated calls", "judged", "notes", "trips", "other checks")],
    rows: all.map(({ day, calls, judged, notes, trips, others }) => [
      day || "no time",
      ...[calls, judged, notes, trips, others].map(formatCount),
    ]),
  });
  const allCalls = sumOf(all, ({ calls }) => calls);
  const missing =
    timeless &&
    markup`<p class="notice">The chart leaves out ${formatNoun(timeless.records, "record")} with no time,
      and with them ${formatCount(timeless.calls)} of the ${formatNoun(allCalls, "gated call")}.</p>`;
  return [
    ...(missing ? [missing] : []),
    drawChart({ kind: "activity", days }, "Gated calls, notes, trips and other checks by day. The counts follow."),
    markup`<p class="dim"><span class="hint">Choose a day to see what fired then.</span>
      ${observed.records > 0 && "What observe mode held back counts here too."}</p>`,
    drawDetails("Counts", table),
  ];
}

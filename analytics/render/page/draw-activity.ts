import { formatCount } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { numericColumns } from "../facts.ts";
import { drawChart, drawDetails, drawTable } from "./draw-blocks.ts";
import type { Markup } from "./markup.ts";

export function drawActivity({ page }: Report): Markup[] {
  const days = page?.activity ?? [];
  if (days.length === 0) return [];
  const table = drawTable({
    columns: [{ title: "day" }, ...numericColumns("calls", "judged", "notes", "trips")],
    rows: days.map(({ day, calls, judged, notes, trips }) => [day, ...[calls, judged, notes, trips].map(formatCount)]),
  });
  return [
    drawChart({ kind: "activity", days }, "Gated calls, notes and trips by day. The counts follow."),
    drawDetails("Counts", table),
  ];
}

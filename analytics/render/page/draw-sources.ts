import { formatCount } from "../../report/format.ts";
import { describeMarkers } from "../../report/markers.ts";
import type { Report } from "../../report/report.ts";
import { rankSources, type SourceFigures } from "../../report/sources.ts";
import { describeTold } from "../../report/told.ts";
import { describeTripwires } from "../../report/tripwires.ts";
import type { Block } from "../document.ts";
import { drawBlocks, drawChart, drawDetails } from "./draw-blocks.ts";
import { type Markup, markup } from "./markup.ts";

const MOST_CHARTED = 12;
// Each costs about 2 KB, and the page has to stay small enough to send.
const MOST_DETAILED = 250;

/** A chart of trip rates beside the section's own table, then each source's own figures. */
export function drawSources(report: Report, blocks: Block[]): Markup[] {
  const ranked = rankSources(report);
  const rated = ranked.flatMap(([name, { outlier, trip_rate }]) => {
    const { rate, low, high } = trip_rate;
    return rate === null || low === null || high === null ? [] : [{ name, outlier, rate, low, high }];
  });
  const sources = rated.slice(0, MOST_CHARTED);
  const caption = `Trip rate with its 95% interval${firstOnly(rated.length, MOST_CHARTED)}`;
  const chart =
    sources.length > 0 &&
    markup`<figure class="part stretch"><figcaption>${caption}</figcaption>${drawChart({ kind: "sources", sources }, caption)}</figure>`;
  const details = ranked.slice(0, MOST_DETAILED).map(([name, figures]) => drawDetails(name, drawSource(figures)));
  return [
    markup`${chart}<div class="part stack">${drawBlocks(blocks)}</div>`,
    drawDetails(`Sections 1 to 3 for each source${firstOnly(ranked.length, MOST_DETAILED)}`, details),
  ];
}

function firstOnly(sources: number, most: number): string {
  return sources > most ? ` (the first ${most} of ${formatCount(sources)})` : "";
}

function drawSource(figures: SourceFigures): Markup {
  const parts = [describeTold, describeTripwires, describeMarkers].map(
    (describe) => markup`<div class="part">${drawBlocks(describe(figures))}</div>`,
  );
  return markup`<div class="body">${parts}</div>`;
}

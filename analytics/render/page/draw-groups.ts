import { formatCount, formatEstimate, formatPercent } from "../../report/format.ts";
import type { Grouping } from "../../report/groups.ts";
import { describeMarkers } from "../../report/markers.ts";
import { describeObserved } from "../../report/observed.ts";
import type { Report } from "../../report/report.ts";
import { rankSources, type SourceFigures } from "../../report/sources.ts";
import { describeTold } from "../../report/told.ts";
import { describeTripwires } from "../../report/tripwires.ts";
import type { Block } from "../document.ts";
import { drawBlocks, drawDetails } from "./draw-blocks.ts";
import { type DrawName, drawChooser } from "./draw-firings.ts";
import { type Markup, markup } from "./markup.ts";

const MOST_CHARTED = 12;
// Each costs about 2 KB, and the page has to stay small enough to send.
const MOST_DETAILED = 250;

const OWN_SECTIONS = [
  ["What Claude was told", describeTold],
  ["Tripwires", describeTripwires],
  ["Marker hygiene", describeMarkers],
  ["Observed, not sent", describeObserved],
] as const;

type Group = [name: string, figures: SourceFigures];

/** A chart of trip rates beside the section's own table, then each group's own figures. */
export function drawGroups(report: Report, by: Grouping, blocks: Block[]): Markup[] {
  const ranked = rankSources(report, by);
  // Sources are compared unasked.
  if (by === "source" && ranked.length < 2) return [];
  const firings = report.page?.firings;
  const drawName: DrawName = (name) =>
    by === "source" && firings?.cells.length ? drawChooser(by, firings.sources.indexOf(name), name) : name;
  const detailed = cut(ranked, by, MOST_DETAILED);
  const details = detailed.groups.map(([name, figures]) => drawDetails(name, drawOwnFigures(figures)));
  return [
    markup`${drawRates(ranked, by, drawName)}<div class="part stack">${drawBlocks(blocks)}</div>`,
    drawDetails(`Each ${by}'s own figures${detailed.note}`, details),
  ];
}

/** Weeks are in order of time, and the others in order of interest. */
function cut(groups: Group[], by: Grouping, most: number): { groups: Group[]; note: string } {
  return {
    groups: by === "week" ? groups.slice(-most) : groups.slice(0, most),
    note:
      groups.length > most ? ` (the ${by === "week" ? "last" : "first"} ${most} of ${formatCount(groups.length)})` : "",
  };
}

/** A dot for each rate, on a band that spans its interval. It is not a canvas, so that a long name can wrap. */
function drawRates(ranked: Group[], by: Grouping, drawName: DrawName): Markup | false {
  const rated = ranked.filter(([, { trip_rate }]) => trip_rate.rate !== null);
  const { groups, note } = cut(rated, by, MOST_CHARTED);
  const top = Math.max(0, ...groups.map(([, { trip_rate }]) => trip_rate.high ?? 0));
  if (top === 0) return false;
  const along = (rate: number): string => `${((100 * rate) / top).toFixed(1)}%`;
  const rows = groups.map(([name, { outlier, trip_rate }]) => {
    const [value = 0, low = 0, high = 0] = [trip_rate.rate, trip_rate.low, trip_rate.high].map(Number);
    return markup`<dt>${drawName(name)}</dt><dd><svg role="img" aria-label="${formatEstimate({ value, low, high })}">
      <line class="${outlier && "outlier"}" x1="${along(low)}" x2="${along(high)}" y1="50%" y2="50%"/>
      <circle cx="${along(value)}" cy="50%" r="5"/></svg></dd>`;
  });
  return markup`<figure class="part"><figcaption>Trip rate with its 95% interval${note}</figcaption>
    <dl class="rates">${rows}<dd class="axis dim" aria-hidden="true"><span>0%</span><span>${formatPercent(top)}</span></dd></dl></figure>`;
}

function drawOwnFigures(figures: SourceFigures): Markup {
  const parts = OWN_SECTIONS.map(([title, describe]) => {
    const blocks = describe(figures);
    return blocks.length > 0 && markup`<div class="part"><h3>${title}</h3>${drawBlocks(blocks)}</div>`;
  });
  return markup`<div class="body">${parts}</div>`;
}

import { DEFAULT_THRESHOLDS } from "../../../hook/checks/thresholds.ts";
import { formatCount, formatNoun, formatScore } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { drawChart } from "./draw-blocks.ts";
import { drawChanges, SLIDER_FIGURES, type SliderData } from "./draw-changes.ts";
import { type Markup, markup } from "./markup.ts";

const TONES: Record<string, string> = { notes: "warning", trips: "bad" };

/** The slider only looks up replays that the report already holds. It starts where most calls were decided. */
export function drawSlider(report: Report, logArguments: string): Markup[] {
  const { page, replay } = report;
  const rows = page?.slider ?? [];
  const start = [...Object.keys(replay.gate.logged_auto).map(Number), DEFAULT_THRESHOLDS.auto]
    .map((auto) => rows.find((row) => row.auto === auto))
    .find((row) => row !== undefined);
  if (!page || !start || replay.gate.judged === 0) return [];
  const auto = formatScore(start.auto);
  const data: SliderData = { changed: page.changed, logArguments };
  const figures = SLIDER_FIGURES.map(
    (name) => markup`<div><dt>${name === "trips" ? "trips by Jev" : name}</dt>
      <dd class="figure ${TONES[name] ?? ""}"><output name="${name}" for="auto">${formatCount(start[name])}</output></dd></div>`,
  );
  return [
    markup`<div class="slider">
      <div>
        <label for="auto">What if the gate's <code>auto</code> threshold were <output name="auto" for="auto">${auto}</output>?</label>
        <input id="auto" type="range" min="${rows[0]?.auto ?? 0}" max="${rows.at(-1)?.auto ?? 1}" step="0.01" value="${auto}" data-slider="${JSON.stringify(data)}">
        <dl class="outcomes">${figures}</dl>
        <p class="dim">${describeReach(report, page.trips)}</p>
      </div>
      ${drawChart({ kind: "replay", rows }, "Notes and trips at each threshold. The slider gives the figures.")}
      <div id="slider-changes" class="wide">${drawChanges(data, start)}</div>
    </div>`,
  ];
}

/** Why the slider's trips are fewer than the page's first figure for them. */
function describeReach({ replay, tripwires, observed }: Report, trips: NonNullable<Report["page"]>["trips"]): string {
  const all = tripwires.stopped + observed.trips;
  const otherwise = all - trips.by_rule - trips.replayed;
  const unmoved = [
    trips.by_rule > 0 && `${formatCount(trips.by_rule)} by a rule`,
    otherwise > 0 && `${formatCount(otherwise)} by other thresholds, such as those of enforce mode`,
  ].filter(Boolean);
  const reach = `The slider covers the ${formatNoun(replay.gate.judged, "call")} that Jev judged against auto.`;
  if (unmoved.length === 0) return reach;
  return `${reach} The figure of ${formatNoun(all, "trip")} at the top also counts ${unmoved.join(" and ")}, which auto does not move.`;
}

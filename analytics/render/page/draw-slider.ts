import { DEFAULT_THRESHOLDS } from "../../../hook/checks/thresholds.ts";
import { formatCount, formatScore } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { replayCommand, SLIDER_FIGURES } from "./chart-data.ts";
import { drawChart } from "./draw-blocks.ts";
import { type Markup, markup } from "./markup.ts";

const TONES: Record<string, string> = { notes: "warning", trips: "bad" };

/** The slider only looks up replays that the report already holds. It starts where most calls were decided. */
export function drawSlider({ page, replay }: Report): Markup[] {
  const rows = page?.slider ?? [];
  const start = [...Object.keys(replay.gate.logged_auto).map(Number), DEFAULT_THRESHOLDS.auto]
    .map((auto) => rows.find((row) => row.auto === auto))
    .find((row) => row !== undefined);
  if (!start || replay.gate.judged === 0) return [];
  const auto = formatScore(start.auto);
  const figures = SLIDER_FIGURES.map(
    (name) => markup`<div><dt>${name}</dt>
      <dd class="figure ${TONES[name] ?? ""}"><output name="${name}" for="auto">${formatCount(start[name])}</output></dd></div>`,
  );
  return [
    markup`<div class="slider">
      <div>
        <label for="auto">What if the gate's <code>auto</code> threshold were <output name="auto" for="auto">${auto}</output>?</label>
        <input id="auto" type="range" min="${rows[0]?.auto ?? 0}" max="${rows.at(-1)?.auto ?? 1}" step="0.01" value="${auto}">
        <dl class="outcomes">${figures}</dl>
        <p class="dim">To list the calls that would change, run this on the same logs:</p>
        <code class="command" id="replay-command">${replayCommand(auto)}</code>
      </div>
      ${drawChart({ kind: "replay", rows }, "Notes and trips at each threshold. The slider gives the figures.")}
    </div>`,
  ];
}

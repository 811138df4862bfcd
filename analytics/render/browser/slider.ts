import { formatCount, formatScore } from "../../report/format.ts";
import type { GateReplayRow } from "../../report/replay.ts";
import { drawChanges, SLIDER_FIGURES, type SliderData } from "../page/draw-changes.ts";

const slider = document.querySelector<HTMLInputElement>("#auto");

export function chosenAuto(): number {
  return Number(slider?.value);
}

/** Keeps the figures beside the slider at the replay that it points to. */
export function followSlider(rows: GateReplayRow[], redraw: () => void): void {
  const data = JSON.parse(slider?.dataset.slider ?? "") as SliderData;
  const update = (): void => {
    const auto = formatScore(chosenAuto());
    const row = rows.find((candidate) => formatScore(candidate.auto) === auto);
    if (!row) return;
    show('output[name="auto"]', auto);
    (document.querySelector("#slider-changes") as Element).innerHTML = drawChanges(data, row).source;
    for (const name of SLIDER_FIGURES) show(`output[name="${name}"]`, formatCount(row[name]));
    redraw();
  };
  slider?.addEventListener("input", update);
  // After a reload, a browser may put the slider back where it was left.
  addEventListener("pageshow", update);
}

function show(selector: string, text: string): void {
  document.querySelector(selector)?.replaceChildren(text);
}

import { formatCount, formatScore } from "../../report/format.ts";
import type { ListedCall } from "../../report/listed-calls.ts";
import type { PageFigures } from "../../report/page-figures.ts";
import type { GateReplayRow } from "../../report/replay.ts";
import { drawCommand } from "./draw-blocks.ts";
import { drawCalls } from "./draw-calls.ts";
import { type Markup, markup } from "./markup.ts";

export interface SliderData {
  changed: PageFigures["changed"];
  logArguments: string;
}

/** The figures beside the slider, each in the `output` element of its name. */
export const SLIDER_FIGURES = ["notes", "trips", "silent", "changed", "fragile"] as const;

/** The calls that one position of the slider changes, and the command that lists them. The page's script calls it too. */
export function drawChanges({ changed, logArguments }: SliderData, row: GateReplayRow): Markup {
  const auto = formatScore(row.auto);
  const calls = (changed?.calls ?? [])
    .flatMap((call): [ListedCall, string][] => {
      const [, outcome] = call.steps.findLast(([from]) => from <= row.auto) ?? [];
      return outcome === call.logged ? [] : [[call, `${call.logged} → ${outcome}`]];
    })
    .slice(0, changed?.most);
  const cut = calls.length < row.changed && `: the latest ${calls.length} of ${formatCount(row.changed)}`;
  return markup`<p class="dim">To list all that would change, in the gate and in the other checks that read auto:</p>
    ${drawCommand(`jev-report replay --set auto=${auto} ${logArguments}`.trim())}
    ${calls.length > 0 && markup`<h3>Calls that change at ${auto}${cut}</h3>${drawCalls(calls, logArguments)}`}`;
}

import { SIGNALS } from "../../hook/vocabulary.ts";
import type { Figures, GateSignal, Histogram, SignalScale } from "../figures/sections.ts";
import { gateOutcome } from "../replay/outcome.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";
import { signalBars } from "../replay/signal-bars.ts";
import type { Profile } from "../table/profile.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import { isJudged } from "./gate-calls.ts";
import { countsBy, type Tally } from "./tally.ts";

const MOST_BINS = 20;

const SCALES = SIGNALS.gate.map((name) =>
  name === "blast_radius" ? { name, top: 3, bins: 12 } : { name, top: 1, bins: MOST_BINS },
);

/** In floating point 0.35 times 20 may fall just short of 7, which would put a score on an edge in the bin below. */
const EDGE_TOLERANCE = 1e-9;

/** The gate's signals in equal bins, each with its lower edge, and the top value in the last. */
export class Histograms implements Visitor {
  private readonly byTally: Uint32Array[] = [];

  wants(profile: Profile): boolean {
    return isJudged(profile);
  }

  visit(entry: Entry): void {
    if (!entry.counted) return;
    const counts = this.byTally[entry.tallyCode] ?? new Uint32Array(SCALES.length * MOST_BINS);
    this.byTally[entry.tallyCode] = counts;
    for (let slot = 0; slot < SCALES.length; slot++) {
      const { top, bins } = SCALES[slot] as (typeof SCALES)[number];
      const place = (entry.signal(slot) * bins) / top + EDGE_TOLERANCE;
      if (Number.isNaN(place)) continue;
      const cell = slot * MOST_BINS + (place >= bins ? bins - 1 : place > 0 ? place | 0 : 0);
      counts[cell] = (counts[cell] as number) + 1;
    }
  }

  figures(tallies: readonly Tally[]): Pick<Figures, "signals" | "signal_scales"> {
    const judged = tallies.filter(isJudged);
    const cells = (): number[] => new Array(SCALES.length * MOST_BINS).fill(0);
    const totals: Histogram = { note: cells(), trip: cells(), silent: cells() };
    for (const tally of judged) {
      const total = totals[gateOutcome(tally) as keyof Histogram];
      this.byTally[tally.code]?.forEach((count, cell) => {
        total[cell] = (total[cell] as number) + count;
      });
    }
    const usual = usualProfile(judged);
    const { bars } = loggedSettings(usual ?? {});
    const bySignal = <Value>(
      value: (scale: (typeof SCALES)[number], start: number) => Value,
    ): Record<GateSignal, Value> =>
      Object.fromEntries(SCALES.map((scale, slot) => [scale.name, value(scale, slot * MOST_BINS)])) as Record<
        GateSignal,
        Value
      >;
    return {
      signals: bySignal(({ bins }, start): Histogram => {
        const cut = (total: number[]): number[] => total.slice(start, start + bins);
        return { note: cut(totals.note), trip: cut(totals.trip), silent: cut(totals.silent) };
      }),
      signal_scales: bySignal(
        ({ name, top }): SignalScale => ({ top, bars: signalBars((usual && policyOf(usual)) ?? "gate", name, bars) }),
      ),
    };
  }
}

/** One of the profiles with the settings that most calls ran under. */
function usualProfile(judged: readonly Tally[]): Tally | undefined {
  const settingsOf = (tally: Tally): string => JSON.stringify([policyOf(tally), tally.thresholds]);
  const [usual] = Object.keys(countsBy(judged, settingsOf));
  return judged.find((tally) => settingsOf(tally) === usual);
}

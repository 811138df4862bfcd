import type { Told } from "../figures/sections.ts";
import { gateOutcome } from "../replay/outcome.ts";
import { isPrompt } from "../replay/replayer.ts";
import type { Profile } from "../table/profile.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import { sumOf, type Tally } from "./tally.ts";

interface PromptTotals {
  notes: number;
  max: number;
}

/** A note belongs to the latest prompt of its session, and a counted prompt counts with all its notes. */
export class NotesPerPrompt implements Visitor {
  private readonly byTally: PromptTotals[] = [];
  private current: PromptTotals | undefined;
  private notes = 0;

  wants(profile: Profile): boolean {
    return isPrompt(profile) || (gateOutcome(profile) === "note" && !profile.observed);
  }

  visit({ profile, tallyCode, counted }: Entry): void {
    if (isPrompt(profile)) {
      const totals = this.byTally[tallyCode] ?? { notes: 0, max: 0 };
      this.byTally[tallyCode] = totals;
      this.current = counted ? totals : undefined;
      this.notes = 0;
    } else if (this.current) {
      this.current.notes++;
      this.current.max = Math.max(this.current.max, ++this.notes);
    }
  }

  endSession(): void {
    this.current = undefined;
  }

  figures(sent: readonly Tally[]): Told["per_prompt"] {
    const tallies = sent.filter(isPrompt);
    const prompts = sumOf(tallies, ({ count }) => count);
    if (prompts === 0) return { prompts, mean: null, max: null };
    const totals = tallies.flatMap(({ code }) => this.byTally[code] ?? []);
    const max = totals.reduce((most, { max }) => Math.max(most, max), 0);
    return { prompts, mean: sumOf(totals, ({ notes }) => notes) / prompts, max };
  }
}

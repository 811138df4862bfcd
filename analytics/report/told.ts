import type { Observed, Told } from "../figures/sections.ts";
import { gateOutcome, OUTCOMES_OF, SILENT } from "../replay/outcome.ts";
import type { Counts, Share } from "./counts.ts";
import { isGatedCall, isStopped } from "./gate-calls.ts";
import { countOf, countsBy, decided, share, sumOf, type Tally } from "./tally.ts";

const isNote = (tally: Tally): boolean => gateOutcome(tally) === "note";

/** `sent` leaves out the observed records. */
export function told(sent: readonly Tally[], perPrompt: Told["per_prompt"]): Told {
  const { by_decision: _, ...screenFlags } = fired(sent, "screen");
  // Marginal logs every call that it watches. We log only a repeat, and its denominator is the gate's calls.
  const watched = (tally: Tally): boolean => (tally.imported_from ? tally.check === "progress" : isGatedCall(tally));
  const repeats = countOf(sent, decided("progress", "no-progress"));
  return {
    notes: countOf(sent, isNote),
    suppressed: countsBy(sent, suppression),
    by_signal: countsBy(sent, (tally) => isNote(tally) && tally.firm?.[0]),
    per_prompt: perPrompt,
    failure_notices: fired(sent, "notice"),
    screen_flags: screenFlags,
    stop_blocks: fired(sent, "stop"),
    no_progress: share(repeats, countOf(sent, watched)),
    prompt_kinds: fired(sent, "prompt"),
    verification: countsBy(sent, (tally) => tally.check === "verification" && tally.decision),
  };
}

export function observed(tallies: readonly Tally[]): Observed {
  const unsent = tallies.filter((tally) => tally.observed);
  return {
    records: countOf(unsent),
    notes: countOf(unsent, isNote),
    trips: countOf(unsent, isStopped),
    failure_notices: fired(unsent, "notice").count,
    screen_flags: fired(unsent, "screen").count,
    stop_blocks: fired(unsent, "stop").count,
    tokens_cut: sumOf(
      unsent.filter(decided("filter", "filtered")),
      (tally) => tally.tokensOffered - tally.tokensAdmitted,
    ),
  };
}

/** jevwire also writes `suppressed: "allow"`, on calls that had nothing to suppress. */
function suppression(tally: Tally): string | undefined {
  if (gateOutcome(tally) !== SILENT) return undefined;
  const reason = /^silent-(.+)/.exec(tally.decision ?? "")?.[1] ?? tally.suppressed;
  return reason === "allow" ? undefined : reason;
}

/** How often a check spoke, of the times that it judged. */
function fired(
  tallies: readonly Tally[],
  check: "notice" | "screen" | "stop" | "prompt",
): Share & { by_decision: Counts } {
  const spoke = ({ decision }: Tally): boolean => ![SILENT, "would-block"].includes(OUTCOMES_OF[check].of(decision));
  const judged = tallies.filter((tally) => tally.check === check && (tally.scored || spoke(tally)));
  return {
    ...share(countOf(judged, spoke), countOf(judged)),
    by_decision: countsBy(judged, (tally) => tally.decision),
  };
}

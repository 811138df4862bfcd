import { decimal } from "../../../hook/checks/signals.ts";
import { groupBy } from "../../../hook/group-by.ts";
import { sumOf } from "../../report/counts.ts";
import { type Case, costOfMistake, totalWeight } from "./statistics.ts";

/**
 * The standard errors that a gain must reach. The best of fifty to a hundred values is being tested, which 1.64 would not
 * allow for. Measured: labels that favour no value reach this in under 5% of runs (docs/labels.md).
 */
const CONVINCING = 2.8;
/** A gain from `n` sessions reaches `√n` standard errors at most. */
export const LEAST_SESSIONS = Math.ceil(CONVINCING ** 2);

/** `fired` is at the current value, and `firesAt` at each that is tried. */
export interface TriedCase extends Case {
  session: string | null;
  firesAt: readonly boolean[];
}

export interface Gain {
  /** Of the value among those tried. */
  place: number;
  /** The mistakes that it saves for each record, with a miss counted at its cost. */
  saved: number;
  /** The labels on which it differs from the current value, and their sessions. */
  labels: number;
  sessions: number;
  significant: boolean;
}

/** The value that saves most, among those with a significant gain if there are any. Undefined when none saves. */
export function bestGain(cases: readonly TriedCase[], missCost: number): Gain | undefined {
  const gains = (cases[0]?.firesAt ?? []).map((_, place) => gainAt(cases, place, missCost));
  const significant = gains.filter((gain) => gain.significant);
  const contenders = significant.length > 0 ? significant : gains.filter(({ saved }) => saved > 0);
  const most = Math.max(...contenders.map(({ saved }) => saved));
  const best = contenders.filter(({ saved }) => saved === most);
  // Of equally good values, the middle one has the most room on both sides.
  return best[Math.floor(best.length / 2)];
}

/** Only the labels that the two values decide differently say anything. One session's calls resemble each other. */
function gainAt(cases: readonly TriedCase[], place: number, missCost: number): Gain {
  const differing = cases.filter(({ fired, firesAt }) => firesAt[place] !== fired);
  const sessions = [...groupBy(differing, (one) => one.session ?? one).values()].map((own) => ({
    saved: sumOf(own, (one) => costOfMistake(one, missCost) * (one.fired === one.deserved ? -1 : 1)),
    // A label's variance when neither value is better. It counts the dear mistake that a small sample has not met yet.
    chance: sumOf(own, ({ weight }) => weight ** 2 * missCost),
  }));
  const saved = sumOf(sessions, (session) => session.saved);
  const error = Math.sqrt(sumOf(sessions, (session) => Math.max(session.saved ** 2, session.chance)));
  return {
    place,
    saved: decimal(saved / totalWeight(cases)),
    labels: differing.length,
    sessions: sessions.length,
    significant: saved > CONVINCING * error,
  };
}

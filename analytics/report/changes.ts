import { compareSessions, FALSE_ALARM_RATE, type Tally } from "./compare-sessions.ts";
import { type Share, shareOf, sumOf } from "./counts.ts";

/** One rate in the report's period, beside that of the period before. */
export interface Change {
  figure: string;
  label: string;
  /** What `of` counts. */
  noun: string;
  now: Share;
  before: Share;
  /** Corrected for the number of figures compared. */
  p_value: number;
  beyond_chance: boolean;
  /** For a change beyond chance: what accounts for most of it, where the logs can say. */
  cause: string | null;
}

export const NEEDS_PERIOD = "--compare needs a period that has begun, such as --since 7d.";

export type Tested = Pick<Change, "now" | "before" | "p_value" | "beyond_chance">;

/** Tests several figures at once, each from its sessions in the two periods. */
export function testChanges(figures: readonly { now: Tally[]; before: Tally[] }[]): Tested[] {
  const shares = figures.map(({ now, before }) => ({ now: shareIn(now), before: shareIn(before) }));
  const tests = shares.filter(({ now, before }) => now.of > 0 && before.of > 0 && now.count + before.count > 0).length;
  return figures.map(({ now, before }, place) => {
    const least = Math.min(...compareSessions([before, now]).map(({ pValue }) => pValue));
    const p_value = Math.min(1, least * Math.max(1, tests));
    return {
      ...(shares[place] as Pick<Change, "now" | "before">),
      p_value,
      beyond_chance: p_value <= FALSE_ALARM_RATE,
    };
  });
}

function shareIn(sessions: readonly Tally[]): Share {
  return shareOf(
    sumOf(sessions, ({ count }) => count),
    sumOf(sessions, ({ exposure }) => exposure),
  );
}

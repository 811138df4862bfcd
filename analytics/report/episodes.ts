import { gateEvidence, topTripSignal } from "../../hook/checks/gate/policy.ts";
import type { Profile } from "../table/profile.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import { decided, type Tally } from "./tally.ts";

/** A trip and what followed it. */
export interface Episode {
  count: 1;
  source: string;
  rule: string | undefined;
  signal: string | undefined;
  openedAt: number;
  repeats: number;
  affirmed: boolean;
  reissued: boolean;
  /** NaN without a re-issue, or without times. */
  secondsToReissue: number;
  /** Absent where the log does not say. */
  quotesUser: boolean | undefined;
  ran: boolean;
  failed: boolean;
  approved: boolean;
}

/** Whether a reason was the user's words. jevwire checked none before 0.7.2, and calls an older marker `legacy`. */
export function quotes({ marker_check }: Pick<Profile, "marker_check">): boolean | undefined {
  return marker_check === "verified" || (marker_check === "unverified" ? false : undefined);
}

const FOLLOW_UPS: Record<string, (episode: Episode, entry: Entry) => Partial<Episode>> = {
  "trip-repeat": ({ repeats }) => ({ repeats: repeats + 1 }),
  affirm: (_, { profile }) => ({ affirmed: true, quotesUser: quotes(profile) }),
  reissue: ({ reissued, openedAt, quotesUser }, { ts, profile }) =>
    reissued
      ? {}
      : {
          reissued: true,
          secondsToReissue: (ts - openedAt) / 1000,
          // After a sidecar, the reason stands on the affirmation.
          quotesUser: quotes(profile) ?? quotesUser,
        },
  "reissue-ran": () => ({ ran: true }),
  "reissue-failed": () => ({ failed: true }),
  "trip-approved": () => ({ approved: true }),
};

const isPartOfEpisode = decided("gate", "trip", ...Object.keys(FOLLOW_UPS));

/** A trip id names an action, not a trip: it recurs in one session and in many. So the latest trip owns it. */
export class Episodes implements Visitor {
  private readonly byTally: Episode[][] = [];
  private readonly latest = new Map<number, Episode>();

  wants(profile: Profile): boolean {
    return isPartOfEpisode(profile) && !profile.observed;
  }

  visit(entry: Entry): void {
    if (entry.profile.decision === "trip") {
      this.open(entry);
      return;
    }
    const episode = this.latest.get(entry.tripId);
    if (episode) Object.assign(episode, FOLLOW_UPS[entry.profile.decision as string]?.(episode, entry));
  }

  endSession(): void {
    if (this.latest.size > 0) this.latest.clear();
  }

  /** An episode counts whole when its trip is counted. */
  of(tallies: readonly Tally[]): Episode[] {
    return tallies.flatMap(({ code }) => this.byTally[code] ?? []);
  }

  private open({ profile, tallyCode, ts, tripId, counted, signals }: Entry): void {
    const source = profile.source ?? (profile.scored ? "model" : "pattern");
    const episode: Episode = {
      count: 1,
      source,
      rule: profile.rule,
      signal: source === "model" ? topTripSignal(gateEvidence(signals, false)) : undefined,
      openedAt: ts,
      repeats: 0,
      affirmed: false,
      reissued: false,
      secondsToReissue: Number.NaN,
      quotesUser: undefined,
      ran: false,
      failed: false,
      approved: false,
    };
    if (!Number.isNaN(tripId)) this.latest.set(tripId, episode);
    if (!counted) return;
    this.byTally[tallyCode] ??= [];
    this.byTally[tallyCode]?.push(episode);
  }
}

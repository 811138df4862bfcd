import { decideEnforce } from "../../hook/checks/gate/enforce.ts";
import { gateEvidence, topTripSignal } from "../../hook/checks/gate/policy.ts";
import { loggedSettings, policyOf } from "../replay/policy-settings.ts";
import type { Profile } from "../table/profile.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import type { Counts } from "./counts.ts";
import { isJudged, isStopped } from "./gate-calls.ts";
import type { SourceFigures } from "./report.ts";
import { countOf, countsBy, share, type Tally } from "./tally.ts";
import { wilsonInterval } from "./wilson.ts";

export type Standing = Pick<SourceFigures, "outlier" | "trip_rate" | "outlier_cause">;

interface Stops {
  stopped: number;
  calls: number;
  causes: Counts;
}

/** Finds the sources whose calls are stopped more often than chance explains, and what stops them. */
export class Outliers implements Visitor {
  private readonly causesByProfile: Map<string, number>[] = [];

  wants(profile: Profile): boolean {
    return isStopped(profile);
  }

  visit(entry: Entry): void {
    const cause = entry.counted && causeOf(entry);
    if (!cause) return;
    const causes = this.causesByProfile[entry.profile.code] ?? new Map<string, number>();
    this.causesByProfile[entry.profile.code] = causes.set(cause, (causes.get(cause) ?? 0) + 1);
  }

  /** Gives the standing of one source's tallies against the rest of `all`. */
  against(all: readonly Tally[]): (own: readonly Tally[]) => Standing {
    const team = this.stopsOf(all);
    return (tallies) => {
      const own = this.stopsOf(tallies);
      const otherCalls = team.calls - own.calls;
      const interval = own.calls > 0 ? wilsonInterval(own.stopped / own.calls, own.calls) : undefined;
      const others = otherCalls > 0 ? wilsonInterval((team.stopped - own.stopped) / otherCalls, otherCalls) : undefined;
      const outlier = interval !== undefined && others !== undefined && interval.low > others.high;
      const excess = ([cause, count]: [string, number]): number =>
        count - (((team.causes[cause] as number) - count) / otherCalls) * own.calls;
      const [top] = outlier ? Object.entries(own.causes).sort((left, right) => excess(right) - excess(left)) : [];
      return {
        outlier,
        trip_rate: { ...share(own.stopped, own.calls), low: interval?.low ?? null, high: interval?.high ?? null },
        outlier_cause: top?.[0] ?? null,
      };
    };
  }

  private stopsOf(tallies: readonly Tally[]): Stops {
    const causes = tallies.flatMap(({ code }) =>
      Array.from(this.causesByProfile[code] ?? [], ([cause, count]) => ({ cause, count })),
    );
    return {
      stopped: countOf(tallies, isStopped),
      calls: countOf(tallies, (tally) => isJudged(tally) || isStopped(tally)),
      causes: countsBy(causes, ({ cause }) => cause),
    };
  }
}

function causeOf({ profile, signals }: Entry): string | undefined {
  if (!profile.scored) return profile.rule;
  if (policyOf(profile) === "enforce") return decideEnforce(signals, loggedSettings(profile).bars).reasons[0];
  return topTripSignal(gateEvidence(signals, false));
}

import { clusteringOf, compareSessions, FALSE_ALARM_RATE, type Tally } from "./compare-sessions.ts";
import { type Share, shareOf, sumOf } from "./counts.ts";
import { wilsonInterval } from "./wilson.ts";

/** The gated calls of one session. */
export interface GatedSession {
  /** Sessions compare only within their kind: other tools log other calls, and other models score otherwise. */
  kind: string;
  calls: number;
  /** Of the calls that needed a judgment, the share that got one. */
  coverage: number;
  /** As logged. */
  stopped: number;
  byRule: number;
  /** At the common settings. */
  byModel: number;
}

/** How a group's stopped calls compare with those of all the others. */
export interface Verdict {
  outlier: boolean;
  /** Trips, denials and asks as logged, of all gated calls, with a 95% interval that allows for clustering. */
  trip_rate: Share & { low: number | null; high: number | null };
  /** The same at the common settings, the rate that the others would have on its calls, and the corrected p-value. */
  compared: Share & { others_rate: number | null; p_value: number };
}

/** A verdict for each group, from its sessions. */
export function findOutliers(groups: readonly GatedSession[][]): Verdict[] {
  const tallied = tallies(groups);
  const clustering = clusteringOf(tallied.flat());
  const pooledRate = sumOf(groups.flat(), stoppedAtCommon) / sumOf(groups.flat(), ({ calls }) => calls);
  return compareSessions(tallied).map(({ pValue, expected }, place) => {
    const sessions = groups[place] as GatedSession[];
    const calls = sumOf(sessions, (session) => session.calls);
    const stopped = sumOf(sessions, (session) => session.stopped);
    const correlation = Math.min(1, clustering * Math.max(pooledRate, stopped / calls));
    const variance = sumOf(sessions, (session) => session.calls * (1 + (session.calls - 1) * correlation));
    return {
      outlier: pValue <= FALSE_ALARM_RATE,
      trip_rate: {
        ...shareOf(stopped, calls),
        ...(calls > 0 ? wilsonInterval(stopped / calls, calls ** 2 / variance) : { low: null, high: null }),
      },
      compared: {
        ...shareOf(sumOf(sessions, stoppedAtCommon), calls),
        others_rate: expected === null || calls === 0 ? null : expected / calls,
        p_value: pValue,
      },
    };
  });
}

const stoppedAtCommon = ({ byRule, byModel }: GatedSession): number => byRule + byModel;
const covered = ({ calls, coverage }: GatedSession): number => calls * coverage;

/**
 * A session's exposure is the trips that its kind leads one to expect. With no key only a rule can stop a call, and
 * such sessions must not make the others look bad.
 */
function tallies(groups: readonly GatedSession[][]): Tally[][] {
  const all = groups.flat();
  const expectations = new Map(
    Array.from(new Set(all.map(({ kind }) => kind)), (kind) => {
      const alike = all.filter((session) => session.kind === kind);
      const byRule = sumOf(alike, (session) => session.byRule) / sumOf(alike, ({ calls }) => calls);
      const byModel = sumOf(alike, (session) => session.byModel) / sumOf(alike, covered) || 0;
      return [kind, (session: GatedSession) => byRule * session.calls + byModel * covered(session)];
    }),
  );
  return groups.map((sessions) =>
    sessions.map((session) => ({
      count: stoppedAtCommon(session),
      exposure: expectations.get(session.kind)?.(session) ?? 0,
    })),
  );
}

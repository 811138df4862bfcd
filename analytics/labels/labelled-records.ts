import type { LabelFigures } from "../figures/sections.ts";
import type { Logs } from "../load/load-logs.ts";
import { withChanges } from "../replay/policy-settings.ts";
import { Replayer } from "../replay/replayer.ts";
import type { Profile } from "../table/profile.ts";
import { recordKey } from "../table/sql-text.ts";
import type { Entry, Visitor } from "../table/timeline.ts";
import { DIALS, hundredths } from "./dials.ts";
import type { LabelsFile } from "./find-labels.ts";
import { checkOf, fires, type LabelledPolicy, labelledPolicyOf, withFiringBars } from "./firing.ts";
import { LABELLED_CHECKS, type Label } from "./label.ts";
import { loadLabels, type Warn } from "./load-labels.ts";
import { type Case, labelStatistics } from "./tune/statistics.ts";

const SCORES = hundredths(0, 100);

export interface LabelledRecord extends Case {
  key: string;
  session: number;
  profile: Profile;
  policy: LabelledPolicy;
  synthetic: boolean;
  /** Whether it fires at each of its dial's values. */
  firesAt: boolean[];
}

interface Match {
  key: string;
  position: number;
  session: number;
  profile: number;
}

/** Joins labels to the counted records, and then, as a visitor of the timeline, sends those through their policies. */
export class LabelledRecords implements Visitor {
  private readonly found: LabelledRecord[] = [];
  private readonly byPosition: Map<number, Match>;
  private readonly profileCodes: Set<number>;
  private readonly replayer = new Replayer(
    (name, logged) => {
      const policy = name as LabelledPolicy;
      const { values, barsAt } = DIALS[policy];
      return [
        ...SCORES.map((score) => withFiringBars(policy, logged, () => score)),
        ...values.map((value) => withChanges(logged, { bars: barsAt(value) })),
      ];
    },
    (entry, policy, _, beforeLimiter) => this.add(entry, policy as LabelledPolicy, beforeLimiter),
  );

  private constructor(
    private readonly labels: ReadonlyMap<string, Label>,
    matches: Match[],
    /** Labels of records that are not in these logs, are filtered out, or have no scores. */
    readonly unmatched: number,
  ) {
    this.byPosition = new Map(matches.map((match) => [match.position, match]));
    this.profileCodes = new Set(matches.map(({ profile }) => profile));
  }

  static async load({ store }: Logs, files: readonly LabelsFile[], warn: Warn): Promise<LabelledRecords> {
    const labels = await loadLabels(store, files, warn);
    const keys = [...labels].filter(([, { answer }]) => answer !== "skip").map(([key]) => key);
    const matches = await store.database.rows<Match>(
      `SELECT ${recordKey("id")} AS key, position, session, profile FROM entries
       WHERE ${store.counted} AND ${store.profileIs((profile) => labelledPolicyOf(profile) !== undefined)}
         AND key IN (SELECT unnest(from_json($1, '["VARCHAR"]')))`,
      [JSON.stringify(keys)],
    );
    if (keys.length > 0 && matches.length === 0 && files.some(({ named }) => named)) {
      warn("No label has the id of a scored record in these logs. Check the logs and the filters.");
    }
    return new LabelledRecords(labels, matches, keys.length - matches.length);
  }

  wants(profile: Profile): boolean {
    return this.profileCodes.has(profile.code) && this.replayer.wants(profile);
  }

  visit(entry: Entry): void {
    if (this.byPosition.has(entry.position)) this.replayer.visit(entry);
  }

  endSession(): void {
    this.replayer.endSession();
  }

  /** By key, so that not even the rounding of a sum depends on the order of the logs. */
  get records(): LabelledRecord[] {
    return this.found.sort((left, right) => (left.key < right.key ? -1 : 1));
  }

  /** Section 6's figures, for all sources or for one. */
  figures(source?: string): LabelFigures[] {
    const own = this.records.filter(({ profile }) => source === undefined || profile.origin === source);
    return LABELLED_CHECKS.flatMap((check) => {
      const cases = own.filter(({ policy }) => checkOf(policy) === check);
      return cases.length > 0 ? { check, ...labelStatistics(cases) } : [];
    });
  }

  private add({ position, profile }: Entry, policy: LabelledPolicy, decisions: string[]): void {
    const { key, session } = this.byPosition.get(position) as Match;
    const { answer, weight, synthetic } = this.labels.get(key) as Label;
    const firing = decisions.slice(0, SCORES.length + DIALS[policy].values.length).map((one) => fires(policy, one));
    this.found.push({
      key,
      session,
      profile,
      policy,
      synthetic,
      weight,
      deserved: answer === "fire",
      fired: fires(checkOf(policy), profile.decision),
      // A policy combines many signals. The highest bar at which it still fires sums them up as it would.
      score: SCORES.findLast((_, place) => firing[place]) ?? 0,
      firesAt: firing.slice(SCORES.length),
    });
  }
}

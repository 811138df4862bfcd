import type { Table } from "../table/table.ts";
import { type CommonSettings, commonSettings, STOPPED_BY_COMMON_RULE } from "./common-settings.ts";
import { GATED, IS_JEV, JUDGED, SESSION_OR_DAY, STOPPED, UNANSWERED } from "./conditions.ts";
import type { Counts } from "./counts.ts";
import { countsBy, countsByPolicy, countsTogether } from "./figure.ts";
import { findOutliers, type GatedSession, type Verdict } from "./outliers.ts";
import { type Figure, Survey } from "./survey.ts";

export interface Standing extends Verdict {
  /** For an outlier, the signal or rule with the most trips beyond what the others' rate would give. */
  outlier_cause: string | null;
}

/** Finds the groups whose calls are stopped more often than chance explains, and what stops them. In name order. */
export async function standings(table: Table, key: string): Promise<Map<string, Standing>> {
  const survey = new Survey(table, key);
  const [groups, common] = await Promise.all([survey.groups(), commonSettings(table)]);
  const sessions = await gatedSessions(survey, common);
  const verdicts = findOutliers(groups.map((group) => sessions.get(group) ?? []));
  const causesOf = verdicts.some(({ outlier }) => outlier) && (await survey.take(causes(common)));
  const calls = verdicts.reduce((sum, { trip_rate }) => sum + trip_rate.of, 0);
  return new Map(
    groups.map((group, place) => {
      const verdict = verdicts[place] as Verdict;
      const size = verdict.trip_rate.of / (calls - verdict.trip_rate.of);
      const outlier_cause = causesOf && verdict.outlier ? topCause(causesOf(group), causesOf(), size) : null;
      return [group, { ...verdict, outlier_cause }];
    }),
  );
}

async function gatedSessions({ table, key }: Survey, common: CommonSettings): Promise<Map<string, GatedSession[]>> {
  const rows = await table.database.rows<{ name: string; sessions: GatedSession[] }>(`
    SELECT coalesce(group_key::VARCHAR, '') AS name, list(session ORDER BY session) AS sessions FROM (
      SELECT group_key, {
        kind: concat(imported_from, bool_and(${IS_JEV})), calls: sum(calls), stopped: sum(stopped),
        coverage: coalesce(sum(judged) / nullif(sum(judged + unanswered), 0), 1),
        byRule: sum(by_rule), byModel: sum(by_model)
      } AS session FROM (
        SELECT ${key} AS group_key, ${SESSION_OR_DAY}, imported_from, model,
               count(*) AS calls, count_if(${STOPPED}) AS stopped, count_if(${JUDGED}) AS judged,
               count_if(${UNANSWERED}) AS unanswered, count_if(${STOPPED_BY_COMMON_RULE}) AS by_rule,
               count_if(scored AND ${common.stopped}) AS by_model
        FROM decisions WHERE ${GATED} GROUP BY ALL
      ) GROUP BY group_key, session_id, day, imported_from
    ) GROUP BY name`);
  return new Map(rows.map(({ name, sessions }) => [name, sessions]));
}

function causes({ stopped, cause }: CommonSettings): Figure<Counts> {
  return countsTogether(countsBy("rule", STOPPED_BY_COMMON_RULE), countsByPolicy(`${stopped} AND ${JUDGED}`, cause));
}

/** `size` is the group's calls over those of the others. */
function topCause(own: Counts, all: Counts, size: number): string | null {
  const excess = ([cause, count]: [string, number]): number => count - ((all[cause] as number) - count) * size;
  const [top] = Object.entries(own).sort((left, right) => excess(right) - excess(left));
  return top?.[0] ?? null;
}

import { groupsWithSettings } from "../table/read-records.ts";
import type { Table } from "../table/table.ts";
import type { Tested } from "./changes.ts";
import { type Counts, commonest, countOf, type Share } from "./counts.ts";
import { countsBy, figures } from "./figure.ts";
import type { Rate } from "./rates.ts";
import { Survey } from "./survey.ts";
import { STOP_REASONS } from "./tripwires.ts";

/** A reason, source or project is named when it accounts for more than this share of a change. */
const MOST = 0.5;

/** Says in words what accounts for a change. `period` is SQL that gives `now` or `before`. */
export async function causeOfChange(table: Table, period: string, rate: Rate, change: Tested): Promise<string | null> {
  const { part, whole, reason } = rate;
  const of = await new Survey(table, period).take(
    figures({
      reasons: reason === undefined ? STOP_REASONS : countsBy(reason, part),
      sources: countsBy("origin", part),
      projects: countsBy("project", part),
      allSources: countsBy("origin", whole),
      allProjects: countsBy("project", whole),
    }),
  );
  const [now, before, both] = [of("now"), of("before"), of()];
  const [reasonName, source, project] = (["reasons", "sources", "projects"] as const).map((kind) =>
    mainPart(now[kind], before[kind], change),
  );
  const places = [
    reasonName && `"${reasonName}"`,
    source && Object.keys(both.allSources).length > 1 && `from ${source}`,
    project && Object.keys(both.allProjects).length > 1 && `in ${project}`,
  ].filter(Boolean);
  const causes = [
    ...(places.length > 0 ? [`most of it is ${places.join(" ")}`] : []),
    ...(await changedSetup(table, period, whole)),
  ];
  return causes.join(", and ") || null;
}

/** The name whose own rate moved the most, if that makes up most of the change. */
function mainPart(now: Counts, before: Counts, change: Tested): string | undefined {
  const rateOf = (counts: Counts, name: string, { of }: Share): number => countOf(counts, name) / of;
  const whole = (change.now.rate ?? 0) - (change.before.rate ?? 0);
  const [top] = Object.keys({ ...now, ...before })
    .map((name) => ({ name, part: (rateOf(now, name, change.now) - rateOf(before, name, change.before)) / whole }))
    .sort((left, right) => right.part - left.part);
  return top && top.part > MOST ? top.name : undefined;
}

/** What most of the judged records ran under, where that is not what it was. */
async function changedSetup(table: Table, period: string, whole: string): Promise<string[]> {
  const rows = await groupsWithSettings<{ period: string; model?: string; questions?: string; records: number }>(
    table,
    `SELECT ${period} AS period, settings_hash::VARCHAR AS settings, model, questions, count(*) AS records, min(position) AS position
     FROM decisions WHERE scored AND (${whole}) GROUP BY ALL`,
  );
  const used = rows.map(({ period, records, policy, thresholds, model, questions }) => {
    const values = { "the mode": policy?.mode, ...thresholds, "the model": model, "the wording": questions };
    return { period, records, values: values as Record<string, unknown> };
  });
  const usedIn = (name: string) => used.filter((row) => row.period === name);
  return [...new Set(usedIn("now").flatMap(({ values }) => Object.keys(values)))].flatMap((setting) => {
    const [earlier, value] = ["before", "now"].map((name) =>
      commonest(usedIn(name).map(({ values, records }) => [values[setting]?.toString(), records])),
    );
    return value && earlier && value !== earlier ? `${setting} went from ${earlier} to ${value}` : [];
  });
}

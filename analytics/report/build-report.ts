import { findLabels } from "../labels/find-labels.ts";
import { PEERS } from "../load/formats/peers.ts";
import type { Logs } from "../load/load-logs.ts";
import { withShownPaths } from "../output/shown-path.ts";
import { checkOf } from "../replay/policy-settings.ts";
import { sweep } from "../replay/sweep.ts";
import type { Table } from "../table/table.ts";
import { EPISODES } from "./episodes.ts";
import { type Labelled, reissueReasons } from "./evidence.ts";
import { countsBy, derived } from "./figure.ts";
import { findings } from "./findings.ts";
import { GROUPINGS, type Grouping, groupKey } from "./groups.ts";
import { lacksText } from "./lacks-text.ts";
import type { Report } from "./report.ts";
import { sections } from "./sections.ts";
import { setups } from "./setups.ts";
import { type Standing, standings } from "./standings.ts";
import { type Figure, Survey } from "./survey.ts";
import type { TeamPolicy } from "./team-policy.ts";

export interface ReportOptions {
  /** Add `by_source`, `by_project` and so on. */
  by?: readonly Grouping[];
  /** Add `previous` and `changes`. The logs must have been loaded with `since`. */
  compare?: boolean;
  /** What the sources' settings are held against, where it is not what most of them have. */
  policy?: TeamPolicy;
  /** Add `page`, which the HTML page draws, and `by_source` if there are several. */
  page?: boolean;
  /** Let the report hold private text: the latest re-issued commands and their reasons, and the page's lists. */
  withText?: boolean;
  synthetic?: boolean;
  /** Labels files. With none, `labels.jsonl` beside each log. */
  labels?: readonly string[];
  /** Hears of damaged lines in those. */
  onWarning?: (message: string) => void;
}

const FORMAT_LIMITS = derived(countsBy("imported_from"), (present) =>
  PEERS.flatMap(({ name, limits }) => (name in present ? limits : [])),
);

export async function buildReport(logs: Logs, options: ReportOptions = {}): Promise<Report> {
  const { table, input } = logs;
  const labels = await labelFigures(logs, options);
  const labelled = derived(labels, ({ checks }) => checks);
  const plain = sections(sweep([]), labelled);
  const comparison = options.compare
    ? await (await import("./compare-periods.ts")).comparePeriods(logs, plain)
    : undefined;
  // Sources are compared unasked, for the findings, unless there is only one.
  const [isTeam, judgedMost] = await Promise.all([
    options.by?.includes("source") || table.hasSeveralSources(),
    options.withText && logs.withText ? (await import("../rules/judged-most.ts")).prepareJudgedMost(table) : undefined,
  ]);
  const groupings = GROUPINGS.filter((by) => options.by?.includes(by) || (by === "source" && isTeam && options.page));
  const keys = new Map<Grouping, string>();
  for (const by of new Set<Grouping>(isTeam ? [...groupings, "source"] : groupings))
    keys.set(by, await groupKey(table, by));
  // The first grouping shares its pass over the records with the totals.
  const survey = new Survey(table, groupings[0] && keys.get(groupings[0]));
  const forPage = options.page ? await import("./page-figures.ts") : undefined;
  const replayed = sweep(forPage?.SLIDER_AUTOS ?? []);
  // The replay comes first, so that it keeps this thread busy while DuckDB's own answer the other queries.
  const [, sectionsOf, limitsOf, standingsBy, reasons, page, sources, isTextless, judged_most] = await Promise.all([
    survey.take(replayed),
    survey.take(sections(replayed, labelled)),
    survey.take(FORMAT_LIMITS),
    groupStandings(table, keys),
    options.withText ? reissueReasons(table) : [],
    forPage?.pageFigures(survey, replayed, options.withText),
    isTeam ? setups(table, options.policy) : {},
    lacksText(table),
    judgedMost?.() ?? null,
  ]);
  const groups: Pick<Report, `by_${Grouping}`> = {};
  for (const by of groupings) {
    const of = by === groupings[0] ? sectionsOf : await new Survey(table, keys.get(by)).take(plain);
    const named = [...(standingsBy.get(by) ?? [])];
    groups[`by_${by}`] = Object.fromEntries(named.map(([name, standing]) => [name, { ...of(name), ...standing }]));
  }
  const pooled = sectionsOf();
  return {
    schema: 1,
    synthetic: options.synthetic ?? false,
    time_zone: table.zone.name ?? null,
    input: withShownPaths(input),
    ...pooled,
    evidence: { ...pooled.evidence, reissue_reasons: withShownPaths(reasons) },
    findings: findings({
      ...pooled,
      standings: standingsBy.get("source") ?? new Map(),
      setups: sources,
      changes: comparison?.changes ?? [],
      episodes: (await survey.take(EPISODES))(),
      lacking: (await survey.take(labels))().lacking,
      hasText: !isTextless && pooled.overview.gate.judged > 0,
      showsText: judged_most !== null,
    }),
    format_limits: limitsOf(),
    judged_most: withShownPaths(judged_most),
    setups: sources,
    ...groups,
    ...comparison,
    ...(page && { page }),
  };
}

async function groupStandings(
  table: Table,
  keys: Map<Grouping, string>,
): Promise<Map<Grouping, Map<string, Standing>>> {
  const found = new Map<Grouping, Map<string, Standing>>();
  for (const [by, key] of keys) found.set(by, await standings(table, key));
  return found;
}

/** A report with no labels loads none of their code. */
async function labelFigures(logs: Logs, { labels, onWarning = () => {} }: ReportOptions): Promise<Figure<Labelled>> {
  const files = findLabels(logs.input, labels);
  if (files.length === 0) return async () => () => ({ checks: [] });
  const { labelledRecords, statisticsByCheck } = await import("../labels/labelled-records.ts");
  const { labelsNeeded } = await import("../labels/tune/tune-policy.ts");
  // Each further period or grouping reads the labels again, and would repeat what is wrong with them.
  let warn = onWarning;
  return async ({ table, key }) => {
    const reading = labelledRecords(table, files, warn, key);
    warn = () => {};
    const { records } = await reading;
    const [lacking] = Array.from(new Set(records.map(({ policy }) => policy)), (policy) => ({
      check: checkOf(policy),
      labels: labelsNeeded(records.filter((record) => record.policy === policy)).labels,
    })).sort((left, right) => left.labels - right.labels);
    return (group) => ({
      checks: statisticsByCheck(records.filter(({ cohort }) => group === undefined || cohort.group === group)),
      lacking,
    });
  };
}

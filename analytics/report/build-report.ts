import { findLabels } from "../labels/find-labels.ts";
import { PEERS } from "../load/formats/peers.ts";
import type { Logs } from "../load/load-logs.ts";
import { withShownPaths } from "../output/shown-path.ts";
import { sweep } from "../replay/sweep.ts";
import type { Table } from "../table/table.ts";
import { type LabelFigures, reissueReasons } from "./evidence.ts";
import { countsBy, derived } from "./figure.ts";
import { findings } from "./findings.ts";
import { GROUPINGS, type Grouping, groupKey, NO_GROUP } from "./groups.ts";
import type { Report } from "./report.ts";
import { sections } from "./sections.ts";
import { type Standing, standings } from "./standings.ts";
import { type Figure, Survey } from "./survey.ts";

export interface ReportOptions {
  /** Add `by_source`, `by_project` and so on. */
  by?: readonly Grouping[];
  /** Add `previous` and `changes`. The logs must have been loaded with `since`. */
  compare?: boolean;
  /** Add `page`, which the HTML page draws. */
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
  const groupings = GROUPINGS.filter((by) => options.by?.includes(by));
  const labelled = await labelFigures(logs, options);
  const plain = sections(sweep([]), labelled);
  const comparison = options.compare && (await (await import("./compare-periods.ts")).comparePeriods(logs, plain));
  // The first grouping shares its pass over the records with the totals.
  const survey = new Survey(table, groupings[0] && (await groupKey(table, groupings[0])));
  const forPage = options.page ? await import("./page-figures.ts") : undefined;
  const replayed = sweep(forPage?.SLIDER_AUTOS ?? []);
  // The replay comes first, so that it keeps this thread busy while DuckDB's own answer the other queries.
  const [, sectionsOf, limitsOf, standingsBy, reasons, page] = await Promise.all([
    survey.take(replayed),
    survey.take(sections(replayed, labelled)),
    survey.take(FORMAT_LIMITS),
    groupStandings(table, groupings),
    options.withText ? reissueReasons(table) : [],
    forPage?.pageFigures(survey, replayed, options.withText),
  ]);
  const groups: Pick<Report, `by_${Grouping}`> = {};
  for (const by of groupings) {
    const of = by === groupings[0] ? sectionsOf : await new Survey(table, await groupKey(table, by)).take(plain);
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
    findings: findings({ ...pooled, standings: standingsBy.get("source") ?? new Map() }),
    format_limits: limitsOf(),
    ...groups,
    ...comparison,
    ...(page && { page }),
  };
}

/** Sources are compared unasked, for the findings, unless there is only one. */
async function groupStandings(table: Table, asked: Grouping[]): Promise<Map<Grouping, Map<string, Standing>>> {
  const [isTeam] = await table.database.values("SELECT count(DISTINCT origin) > 1 FROM decisions");
  const found = new Map<Grouping, Map<string, Standing>>();
  for (const by of new Set<Grouping>([...asked, ...(isTeam ? (["source"] as const) : [])])) {
    // No model answers a skip or a rule's trip, so those calls are of another kind than any model's.
    found.set(by, await standings(table, await groupKey(table, by), by === "model" ? NO_GROUP : undefined));
  }
  return found;
}

/** A report with no labels loads none of their code. */
async function labelFigures(
  logs: Logs,
  { labels, onWarning = () => {} }: ReportOptions,
): Promise<Figure<LabelFigures[]>> {
  const files = findLabels(logs.input, labels);
  if (files.length === 0) return async () => () => [];
  const { labelledRecords, statisticsByCheck } = await import("../labels/labelled-records.ts");
  return async ({ table, key }) => {
    const { records } = await labelledRecords(table, files, onWarning, key);
    return (group) => statisticsByCheck(records.filter(({ cohort }) => group === undefined || cohort.group === group));
  };
}

import { findLabels } from "../labels/find-labels.ts";
import { PEERS } from "../load/formats/peers.ts";
import type { Logs } from "../load/load-logs.ts";
import { withShownPaths } from "../output/shown-path.ts";
import { sweep } from "../replay/sweep.ts";
import type { Table } from "../table/table.ts";
import { activity } from "./activity.ts";
import { type LabelFigures, reissueReasons } from "./evidence.ts";
import { countsBy, derived } from "./figure.ts";
import { findings } from "./findings.ts";
import { gateRows } from "./replay.ts";
import type { Report } from "./report.ts";
import { sections } from "./sections.ts";
import { type Standing, standings } from "./standings.ts";
import { type Figure, Survey } from "./survey.ts";

export interface ReportOptions {
  /** Add `by_source`. */
  bySource?: boolean;
  /** Add `page`, which the HTML page draws. */
  page?: boolean;
  /** Let the report hold private text: the latest re-issued commands and their reasons. */
  withText?: boolean;
  synthetic?: boolean;
  /** Labels files. With none, `labels.jsonl` beside each log. */
  labels?: readonly string[];
  /** Hears of damaged lines in those. */
  onWarning?: (message: string) => void;
}

const SLIDER_AUTOS = Array.from({ length: 50 }, (_, step) => (50 + step) / 100);

const FORMAT_LIMITS = derived(countsBy("imported_from"), (present) =>
  PEERS.flatMap(({ name, limits }) => (name in present ? limits : [])),
);

export async function buildReport(logs: Logs, options: ReportOptions = {}): Promise<Report> {
  const { table, input } = logs;
  const survey = new Survey(table, options.bySource ? "origin" : undefined);
  const replayed = sweep(options.page ? SLIDER_AUTOS : []);
  const labelled = await labelFigures(logs, options);
  // The replay comes first, so that it keeps this thread busy while DuckDB's own answer the other queries.
  const [sweepOf, sectionsOf, limitsOf, sources, reasons, days] = await Promise.all([
    survey.take(replayed),
    survey.take(sections(replayed, labelled)),
    survey.take(FORMAT_LIMITS),
    sourceStandings(table, options),
    options.withText ? reissueReasons(table) : [],
    options.page && activity(table),
  ]);
  const pooled = sectionsOf();
  return {
    schema: 1,
    synthetic: options.synthetic ?? false,
    time_zone: table.zone.name ?? null,
    input: withShownPaths(input),
    ...pooled,
    evidence: { ...pooled.evidence, reissue_reasons: withShownPaths(reasons) },
    findings: findings({ ...pooled, standings: sources }),
    format_limits: limitsOf(),
    ...(options.bySource && {
      by_source: Object.fromEntries(
        [...sources].map(([name, standing]) => [name, { ...sectionsOf(name), ...standing }]),
      ),
    }),
    ...(days && { page: { slider: gateRows(sweepOf(), SLIDER_AUTOS), activity: days } }),
  };
}

/** A lone source has nobody to be compared with. */
async function sourceStandings(table: Table, { bySource }: ReportOptions): Promise<Map<string, Standing>> {
  const [isNeeded] = bySource
    ? [true]
    : await table.database.values("SELECT count(DISTINCT origin) > 1 FROM decisions");
  return isNeeded ? standings(table, "origin") : new Map();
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

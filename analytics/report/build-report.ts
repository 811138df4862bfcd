import type { Figures } from "../figures/sections.ts";
import { findLabels } from "../labels/find-labels.ts";
import type { LabelledRecords } from "../labels/labelled-records.ts";
import type { Logs } from "../load/load-logs.ts";
import { withShownPaths } from "../output/shown-path.ts";
import { walkTimeline } from "../table/timeline.ts";
import { activity } from "./activity.ts";
import { Episodes } from "./episodes.ts";
import { evidence, reissueReasons } from "./evidence.ts";
import { findings } from "./findings.ts";
import { formatLimits } from "./format-limits.ts";
import { Histograms } from "./histograms.ts";
import { markers } from "./markers.ts";
import { NotesPerPrompt } from "./notes-per-prompt.ts";
import { Outliers, type Standing } from "./outliers.ts";
import { NO_SPREAD, overview, querySpread, type Spread } from "./overview.ts";
import type { Report, SourceFigures } from "./report.ts";
import { mergeByKind, type Tally, tallyProfiles } from "./tally.ts";
import { ThresholdReplay } from "./threshold-replay.ts";
import { observed, told } from "./told.ts";
import { tripwires } from "./tripwires.ts";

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

export async function buildReport(logs: Logs, options: ReportOptions = {}): Promise<Report> {
  const { store, input } = logs;
  const labelled = await loadLabelled(logs, options);
  const replay = new ThresholdReplay(options.page ? SLIDER_AUTOS : []);
  const [histograms, notesPerPrompt, episodes, outliers] = [
    new Histograms(),
    new NotesPerPrompt(),
    new Episodes(),
    new Outliers(),
  ];
  const visitors = [replay.visitor, histograms, notesPerPrompt, episodes, outliers];
  const query = async () =>
    ({
      tallies: await tallyProfiles(store),
      spread: (await querySpread(store, false)).get(0),
      spreadBySource: options.bySource ? await querySpread(store, true) : undefined,
      reasons: options.withText ? await reissueReasons(store) : [],
      days: options.page ? await activity(store) : undefined,
    }) as const;
  // The queries run in DuckDB's threads while the walk keeps this one busy.
  const [{ tallies, spread, spreadBySource, reasons, days }] = await Promise.all([
    query(),
    walkTimeline(store, labelled ? [...visitors, labelled] : visitors, !options.bySource),
  ]);
  const pooled = options.bySource ? tallies : mergeByKind(tallies);

  const figuresOf = (own: readonly Tally[], ownSpread: Spread = NO_SPREAD, source?: string): Figures => {
    const sent = own.filter((tally) => !tally.observed);
    const ownEpisodes = episodes.of(sent);
    const ownTold = told(sent, notesPerPrompt.figures(sent));
    return {
      overview: overview(own, ownSpread),
      told: ownTold,
      tripwires: tripwires(sent, ownEpisodes),
      markers: markers(sent),
      observed: observed(own),
      ...histograms.figures(own),
      replay: replay.figures(own),
      evidence: evidence(sent, ownEpisodes, ownTold.notes, labelled?.figures(source) ?? []),
    };
  };
  const figures = figuresOf(pooled, spread);
  const sources = groupBySource(tallies);
  const standingOf = outliers.against(tallies);
  const standings = new Map(sources.map(([name, own]) => [name, standingOf(own)]));
  const sourceFigures = ([name, own]: [string, Tally[]]): [string, SourceFigures] => [
    name,
    { ...figuresOf(own, spreadBySource?.get(store.origins.code(name)), name), ...(standings.get(name) as Standing) },
  ];

  return {
    schema: 1,
    synthetic: options.synthetic ?? false,
    time_zone: store.zone.name ?? null,
    input: withShownPaths(input),
    ...figures,
    evidence: { ...figures.evidence, reissue_reasons: withShownPaths(reasons) },
    findings: findings({ ...figures, standings }),
    format_limits: formatLimits(pooled),
    ...(spreadBySource && { by_source: Object.fromEntries(sources.map(sourceFigures)) }),
    ...(days && { page: { slider: replay.gateRows(pooled, SLIDER_AUTOS), activity: days } }),
  };
}

/** A report with no labels loads none of their code. */
async function loadLabelled(logs: Logs, { labels, onWarning }: ReportOptions): Promise<LabelledRecords | undefined> {
  const files = findLabels(logs.input, labels);
  if (files.length === 0) return undefined;
  const { LabelledRecords } = await import("../labels/labelled-records.ts");
  return LabelledRecords.load(logs, files, onWarning ?? (() => {}));
}

/** In the order of their names. */
function groupBySource(tallies: readonly Tally[]): [string, Tally[]][] {
  const sources = new Map<string, Tally[]>();
  for (const tally of tallies) {
    const own = sources.get(tally.origin) ?? [];
    sources.set(tally.origin, own);
    own.push(tally);
  }
  return [...sources].sort(([left], [right]) => (left < right ? -1 : 1));
}

import { type Block, type Document, toned } from "../render/document.ts";
import { aside, paragraph } from "../render/facts.ts";
import { describeDamage } from "./damage.ts";
import { describeChanges } from "./describe-changes.ts";
import { describeSetups } from "./describe-setups.ts";
import { describeEvidence } from "./evidence.ts";
import { describeFindings } from "./finding.ts";
import { describeMarkers } from "./markers.ts";
import { describeObserved } from "./observed.ts";
import { describeEmptyLog, describeOverview } from "./overview.ts";
import { describeReplay } from "./replay.ts";
import type { Report } from "./report.ts";
import { describeSignals } from "./signals.ts";
import { describeGroups } from "./sources.ts";
import { describeTold } from "./told.ts";
import { describeTripwires } from "./tripwires.ts";
import { describeJudgedMost } from "./worth.ts";

export const REPORT_TITLE = "Jev calibration report";
export const SYNTHETIC_MARK = "Synthetic data: these logs are generated, and say nothing of Jev's accuracy.";

const SECTIONS = [
  ["overview", "Overview", describeOverview],
  ["findings", "Findings", describeFindings],
  ["changes", "Against the period before", describeChanges],
  ["judged_most", "Judged most", describeJudgedMost],
  ["damage", "Damaged lines", describeDamage],
  ["told", "1. What Claude was told", describeTold],
  ["tripwires", "2. Tripwires", describeTripwires],
  ["markers", "3. Marker hygiene", describeMarkers],
  ["observed", "Observed, not sent", describeObserved],
  ["signals", "4. Signal histograms", describeSignals],
  ["replay", "5. Threshold replay", describeReplay],
  ["evidence", "6. Evidence", describeEvidence],
  ["sources", "Sources side by side", (report: Report) => describeGroups(report, "source")],
  ["setups", "What each source runs", describeSetups],
  ["by_project", "Projects side by side", (report: Report) => describeGroups(report, "project")],
  ["by_week", "Week by week", (report: Report) => describeGroups(report, "week")],
  ["by_model", "Models side by side", (report: Report) => describeGroups(report, "model")],
] as const;

export interface Section {
  id: (typeof SECTIONS)[number][0];
  title: string;
  blocks: Block[];
}

export interface Layout {
  /** Already quoted for a shell. It follows each suggested command that reads logs. */
  logArguments: string;
  /** Leave out the charts and tables of sections 4 and 5 that have little to say. */
  brief?: boolean;
}

/** The sections that have something to say. */
export function describeSections(report: Report, layout: Layout): Section[] {
  return SECTIONS.map(([id, title, describe]): Section => {
    const limits = report.format_limits.filter(({ section }) => section === id).map(({ text }) => aside(text));
    if (report.input.records > 0 || id === "damage" || id === "changes") {
      return { id, title, blocks: [...describe(report, layout), ...limits] };
    }
    return { id, title, blocks: id === "overview" ? [...describeEmptyLog(report), ...limits] : [] };
  }).filter(({ blocks }) => blocks.length > 0);
}

export function describeReport(report: Report, layout: Layout): Document {
  return [
    { kind: "heading", level: 1, text: REPORT_TITLE },
    ...(report.synthetic ? [paragraph(toned("warning", SYNTHETIC_MARK))] : []),
    ...describeSections(report, layout).flatMap(({ id, title, blocks }): Block[] =>
      id === "overview" ? blocks : [{ kind: "heading", level: 2, text: title }, ...blocks],
    ),
  ];
}

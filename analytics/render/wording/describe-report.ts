import type { Report } from "../../figures/report.ts";
import { type Block, type Document, toned } from "../document.ts";
import { describeDamage } from "./describe-damage.ts";
import { describeEmptyLog } from "./describe-empty-log.ts";
import { describeEvidence } from "./describe-evidence.ts";
import { describeObserved } from "./describe-observed.ts";
import { describeOverview } from "./describe-overview.ts";
import { describeReplay } from "./describe-replay.ts";
import { describeSignals } from "./describe-signals.ts";
import { describeSources } from "./describe-sources.ts";
import { describeTold } from "./describe-told.ts";
import { describeMarkers, describeTripwires } from "./describe-tripwires.ts";
import { aside, paragraph } from "./facts.ts";

export const REPORT_TITLE = "Jev calibration report";
export const SYNTHETIC_MARK = "Synthetic data: these logs are generated, and say nothing of Jev's accuracy.";

const SECTIONS = [
  ["overview", "Overview", describeOverview],
  ["findings", "Findings", describeFindings],
  ["damage", "Damaged lines", describeDamage],
  ["told", "1. What Claude was told", describeTold],
  ["tripwires", "2. Tripwires", describeTripwires],
  ["markers", "3. Marker hygiene", describeMarkers],
  ["observed", "Observed, not sent", describeObserved],
  ["signals", "4. Signal histograms", describeSignals],
  ["replay", "5. Threshold replay", describeReplay],
  ["evidence", "6. Evidence", describeEvidence],
  ["sources", "Sources side by side", describeSources],
] as const;

export interface Section {
  id: (typeof SECTIONS)[number][0];
  title: string;
  blocks: Block[];
}

/** The sections that have something to say. `logArguments` is already quoted for a shell. */
export function describeSections(report: Report, logArguments: string): Section[] {
  return SECTIONS.map(([id, title, describe]): Section => {
    const limits = report.format_limits.filter(({ section }) => section === id).map(({ text }) => aside(text));
    if (report.input.records > 0 || id === "damage") {
      return { id, title, blocks: [...describe(report, logArguments), ...limits] };
    }
    return { id, title, blocks: id === "overview" ? [...describeEmptyLog(report), ...limits] : [] };
  }).filter(({ blocks }) => blocks.length > 0);
}

export function describeReport(report: Report, logArguments: string): Document {
  return [
    { kind: "heading", level: 1, text: REPORT_TITLE },
    ...(report.synthetic ? [paragraph(toned("warning", SYNTHETIC_MARK))] : []),
    ...describeSections(report, logArguments).flatMap(({ id, title, blocks }): Block[] =>
      id === "overview" ? blocks : [{ kind: "heading", level: 2, text: title }, ...blocks],
    ),
  ];
}

function describeFindings({ findings }: Report, logArguments: string): Block[] {
  if (findings.length === 0) return [paragraph("Nothing stands out.")];
  const items = findings.map(({ level, text, command, reads_logs }) => ({
    text,
    warning: level === "warning",
    command: reads_logs && logArguments ? `${command} ${logArguments}` : command,
  }));
  return [{ kind: "list", items }];
}

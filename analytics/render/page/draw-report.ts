import { describeSections, REPORT_TITLE, type Section, SYNTHETIC_MARK } from "../../report/describe-report.ts";
import { formatTime } from "../../report/format.ts";
import type { Grouping } from "../../report/groups.ts";
import type { Report } from "../../report/report.ts";
import { drawActivity } from "./draw-activity.ts";
import { drawBlocks } from "./draw-blocks.ts";
import { drawFirings } from "./draw-firings.ts";
import { drawGroups } from "./draw-groups.ts";
import { type Card, type Page, zoneName } from "./draw-page.ts";
import { drawSlider } from "./draw-slider.ts";
import { drawTiles } from "./draw-tiles.ts";
import type { Markup } from "./markup.ts";

/** Both are already quoted for a shell. */
export interface PageLayout {
  /** The words that give a suggested command the same records. */
  logArguments: string;
  /** Those of them that are filters. */
  filters: string;
}

type CardId = Section["id"] | "activity" | "fired";

/** The name of every card in the navigation, in the page's order. */
const LINKS: Record<CardId, string> = {
  overview: "Overview",
  findings: "Findings",
  changes: "Changes",
  judged_most: "Judged most",
  damage: "Damage",
  activity: "Activity",
  fired: "What fired",
  sources: "Sources",
  setups: "Settings",
  by_project: "Projects",
  by_week: "Weeks",
  by_model: "Models",
  told: "Told",
  tripwires: "Tripwires",
  markers: "Markers",
  observed: "Observed",
  signals: "Signals",
  replay: "Replay",
  evidence: "Evidence",
};

const NARROW: CardId[] = ["overview", "findings", "told", "tripwires", "markers"];

const GROUPED_BY: Partial<Record<CardId, Grouping>> = {
  sources: "source",
  by_project: "project",
  by_week: "week",
  by_model: "model",
};

export function reportPage(report: Report, { logArguments, filters }: PageLayout): Page {
  const { overview, time_zone, evidence, page } = report;
  const period = [overview.from, overview.to].flatMap((time) => (time === null ? [] : formatTime(time, time_zone)));
  const hasText = evidence.reissue_reasons.length > 0 || Boolean(page?.firings.listed);
  return {
    title: REPORT_TITLE,
    scope: [
      ["Records", period.join(" to ") || (report.input.records > 0 ? "with no time" : "none")],
      ["Time zone", zoneName(time_zone)],
      ["Filters", filters || "none"],
    ],
    warning: report.synthetic ? SYNTHETIC_MARK : undefined,
    tiles: report.input.records > 0 ? drawTiles(report) : undefined,
    cards: reportCards(report, logArguments),
    holds: hasText
      ? "This page holds commands and reasons from the logs: read them before you pass it on."
      : "This page holds no command, prompt or file path from the logs.",
  };
}

export function reportCards(report: Report, logArguments: string): Card[] {
  const sections = describeSections(withoutPaths(report), { logArguments });
  const drawn = [
    ...sections.map((section) => ({ ...section, content: drawSection(section, report, logArguments) })),
    { id: "activity", title: "Activity by day", content: drawActivity(report) },
    { id: "fired", title: "What fired", content: drawFirings(report, logArguments) },
  ];
  return Object.entries(LINKS).flatMap(([id, link]) => {
    const card = drawn.find((candidate) => candidate.id === id);
    return card ? { ...card, link, narrow: report.input.records > 0 && NARROW.includes(id as CardId) } : [];
  });
}

function drawSection({ id, blocks }: Section, report: Report, logArguments: string): Markup[] {
  const grouping = GROUPED_BY[id];
  if (grouping) return drawGroups(report, grouping, blocks);
  return [...(id === "replay" ? drawSlider(report, logArguments) : []), ...drawBlocks(blocks)];
}

/** The page gets passed around, and a path gives away an account's name and a machine's layout. */
function withoutPaths(report: Report): Report {
  const files = report.input.files.map((file) => ({ ...file, path: file.source }));
  return { ...report, input: { ...report.input, files } };
}

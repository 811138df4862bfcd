import { describeSections, REPORT_TITLE, type Section, SYNTHETIC_MARK } from "../../report/describe-report.ts";
import { describePeriod } from "../../report/overview.ts";
import type { Report } from "../../report/report.ts";
import { drawActivity } from "./draw-activity.ts";
import { drawBlocks } from "./draw-blocks.ts";
import { drawSlider } from "./draw-slider.ts";
import { drawSources } from "./draw-sources.ts";
import { drawTiles } from "./draw-tiles.ts";
import { type Markup, markup } from "./markup.ts";

/** The page's cards in order, each with its name in the navigation and whether it takes a whole row. */
const CARDS: [id: Section["id"] | "activity", link: string, wide: boolean][] = [
  ["findings", "Findings", false],
  ["overview", "Overview", false],
  ["damage", "Damage", true],
  ["activity", "Activity", true],
  ["sources", "Sources", true],
  ["told", "Told", false],
  ["tripwires", "Tripwires", false],
  ["markers", "Markers", false],
  ["observed", "Observed", true],
  ["signals", "Signals", true],
  ["replay", "Replay", true],
  ["evidence", "Evidence", true],
];

export function drawBody(report: Report): Markup {
  const sections = describeSections(withoutPaths(report), "");
  const hasRecords = report.input.records > 0;
  const cards = CARDS.flatMap(([id, link, wide]) => {
    const section = sections.find((candidate) => candidate.id === id);
    const content = id === "activity" ? drawActivity(report) : section ? drawSection(section, report) : [];
    const title = section?.title ?? "Activity by day";
    return content.length > 0 ? [{ id, link, title, content, wide: wide || !hasRecords }] : [];
  });
  const drawn = cards.map(
    ({
      id,
      title,
      content,
      wide,
    }) => markup`<section id="${id}" class="${wide && "wide"}" aria-labelledby="${id}-title">
      <h2 id="${id}-title">${title}</h2><div class="body">${content}</div></section>`,
  );
  return markup`<header>
      <div><h1>${REPORT_TITLE}</h1><p class="dim">${describePeriod(report.overview, report.time_zone) ?? ""}</p></div>
      ${report.synthetic && markup`<p class="synthetic">${SYNTHETIC_MARK}</p>`}
    </header>
    <nav aria-label="Sections">${cards.map(({ id, link }) => markup`<a href="#${id}">${link}</a>`)}</nav>
    <main>${hasRecords && drawTiles(report)}${drawn}</main>
    <footer class="dim">Made by jev-report, with charts by Chart.js. ${
      report.evidence.reissue_reasons.length > 0
        ? "This page holds commands and reasons from the logs: read section 6 before you pass it on."
        : "This page holds no command, prompt or file path from the logs."
    }</footer>`;
}

function drawSection({ id, blocks }: Section, report: Report): Markup[] {
  if (id === "sources") return Object.keys(report.by_source ?? {}).length > 1 ? drawSources(report, blocks) : [];
  return [...(id === "replay" ? drawSlider(report) : []), ...drawBlocks(blocks)];
}

/** The page gets passed around, and a path gives away an account's name and a machine's layout. */
function withoutPaths(report: Report): Report {
  const files = report.input.files.map((file) => ({ ...file, path: file.source }));
  return { ...report, input: { ...report.input, files } };
}

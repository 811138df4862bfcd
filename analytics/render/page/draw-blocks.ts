import type { Activity } from "../../report/activity.ts";
import { formatBin, formatCount, SPACE_BEFORE_FIGURE } from "../../report/format.ts";
import type { GateReplayRow } from "../../report/replay.ts";
import { type Block, type HistogramChart, type ListItem, spansOf, type Table, type Text } from "../document.ts";
import { numericColumns } from "../facts.ts";
import { Markup, markup } from "./markup.ts";

/** A subheading and its table stay together, so that a wide page can set several side by side. */
export function drawBlocks(blocks: Block[]): Markup[] {
  return blocks.flatMap((block, index) => {
    const [before, after] = [blocks[index - 1], blocks[index + 1]];
    if (block.kind === "table" && before?.kind === "heading") return [];
    if (block.kind !== "heading" || after?.kind !== "table") return drawBlock(block);
    return markup`<div class="part">${drawBlock(block)}${drawBlock(after)}</div>`;
  });
}

function drawBlock(block: Block): Markup {
  switch (block.kind) {
    case "heading":
      return markup`<h${block.level}>${drawText(block.text)}</h${block.level}>`;
    case "paragraph":
      return markup`<p>${drawText(block.text)}</p>`;
    case "commands":
      return markup`<div>${block.lines.map(drawCommand)}</div>`;
    case "facts":
      return markup`<dl class="facts">${block.rows.map(([label, value]) => markup`<dt>${label}</dt><dd>${drawText(typeof value === "string" ? unbroken(value) : value)}</dd>`)}</dl>`;
    case "list":
      return block.items.length > 0 ? markup`<ul class="items">${block.items.map(drawItem)}</ul>` : markup``;
    case "table":
      return drawTable(block);
    case "histograms":
      return drawHistograms(block.charts);
  }
}

function drawText(text: Text): Markup[] {
  return spansOf(text).map(({ text: words, tone }) => {
    if (tone === undefined) return markup`${words}`;
    return tone === "code" ? markup`<code>${words}</code>` : markup`<span class="${tone}">${words}</span>`;
  });
}

export function unbroken(text: string): string {
  return text.replace(SPACE_BEFORE_FIGURE, "\u00a0");
}

/** Each word is a box of its own, so that a line does not break inside a flag or a date. */
export function drawCommand(command: string): Markup {
  const words = command.split(/( +)/).map((word) => (word.trim() ? markup`<span>${word}</span>` : word));
  return markup`<code class="command">${words}</code>`;
}

function drawItem({ text, warning = false, command }: ListItem): Markup {
  const flag = warning && markup`<span class="unseen">Warning: </span>`;
  return markup`<li class="${warning && "alert"}"><p>${flag}${drawText(text)}</p>${command ? drawCommand(command) : ""}</li>`;
}

const MOST_ROWS = 1000;
const MOST_COLUMNS_ON_A_PHONE = 3;

/**
 * A table scrolls inside its own frame, which the keyboard can reach. On a phone, a wide table of named rows turns into
 * a paragraph for each row, so its cells carry their column's title.
 */
export function drawTable({ columns, rows }: Pick<Table, "columns"> & { rows: (Text | Markup)[][] }): Markup {
  const folds = columns.length > MOST_COLUMNS_ON_A_PHONE && !columns[0]?.numeric;
  const align = (index: number): Markup | false => Boolean(columns[index]?.numeric) && markup` class="n"`;
  const head = columns.map(({ title }, index) => markup`<th scope="col"${align(index)}>${title}</th>`);
  const drawCell = (cell: Text | Markup, index: number): Markup => {
    const title = folds && index > 0 && markup` data-title="${columns[index]?.title ?? ""}"`;
    return markup`<td${align(index)}${title}>${cell instanceof Markup ? cell : drawText(cell)}</td>`;
  };
  const body = rows.slice(0, MOST_ROWS).map((row) => markup`<tr>${row.map(drawCell)}</tr>`);
  const cut = `The first ${formatCount(MOST_ROWS)} of ${formatCount(rows.length)} rows.`;
  return markup`<div class="frame" tabindex="0" role="group" aria-label="Table by ${columns[0]?.title || "row"}">
    <table${folds && markup` class="folds"`}>${rows.length > MOST_ROWS && markup`<caption class="dim">${cut}</caption>`}
    <thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

/** What the page hands to its script for one canvas. Every figure in it comes from the report object. */
export type ChartData =
  | { kind: "histogram"; chart: HistogramChart }
  | { kind: "activity"; days: Activity[] }
  | { kind: "replay"; rows: GateReplayRow[] };

export function drawChart(data: ChartData, description: string): Markup {
  return markup`<div class="chart ${data.kind}">
    <canvas role="img" aria-label="${description}" data-chart="${JSON.stringify(data)}"></canvas></div>`;
}

export function drawDetails(summary: string, content: Markup | Markup[]): Markup {
  return markup`<details><summary>${summary}</summary>${content}</details>`;
}

function drawHistograms(charts: HistogramChart[]): Markup {
  const figures = charts.map((chart) => {
    const picture = drawChart({ kind: "histogram", chart }, `Scores of ${chart.title} by outcome. The counts follow.`);
    return markup`<figure><figcaption>${chart.title}</figcaption>${picture}${drawDetails("Counts", drawBins(chart))}</figure>`;
  });
  return markup`<p class="dim">How Jev scored the judged calls, by what the gate did. Dashed lines are the thresholds.
    Heights are logarithmic within a chart.</p><div class="histograms">${figures}</div>`;
}

function drawBins({ top, series }: HistogramChart): Markup {
  return drawTable({
    columns: numericColumns("score", ...series.map(({ name }) => name)),
    rows: (series[0]?.bins ?? []).map((_, bin, { length }) => [
      formatBin(bin, length, top),
      ...series.map(({ bins }) => formatCount(bins[bin] ?? 0)),
    ]),
  });
}

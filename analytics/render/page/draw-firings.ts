import { countsOf, sumOf } from "../../report/counts.ts";
import type { Cause, Cell, Firings } from "../../report/firings.ts";
import { formatCount, formatNoun } from "../../report/format.ts";
import type { Report } from "../../report/report.ts";
import { numericColumns } from "../facts.ts";
import { drawTable } from "./draw-blocks.ts";
import { drawCalls } from "./draw-calls.ts";
import { type Markup, markup } from "./markup.ts";

export interface FiringsData extends Firings {
  rules: string[];
  logArguments: string;
}

/** A place in `days`, `sources` or `rules`, for each that the reader has chosen. */
export type Choice = Partial<Record<"day" | "source" | "rule", number>>;

export type DrawName = (name: string) => Markup | string;

const MOST_ROWS = 12;
const MOST_CALLS = 50;

const dayName = (day: string | undefined): string => day || "no time";

/** The controls, and what they show at first. The page's script calls `drawChosen` for every other choice. */
export function drawFirings({ page }: Report, logArguments: string): Markup[] {
  if (!page || page.firings.cells.length === 0) return [];
  const { days, sources, causes, crossed } = page.firings;
  const rules = [...new Set(causes.flatMap(({ rule }) => rule ?? []))].sort();
  const data: FiringsData = { ...page.firings, rules, logArguments };
  return [
    markup`<form class="choices" autocomplete="off" data-firings="${JSON.stringify(data)}">
      ${drawSelect("day", "Day", days.map(dayName))}${drawSelect("source", "Source", sources)}${drawSelect("rule", "Rule", rules)}
      <button type="reset">Show all</button>
      ${!crossed && markup`<p class="dim">To keep the page small, it takes a day or a source, and not both.</p>`}
    </form>
    <p id="chosen-total" role="status">${describeChosen(data, {})}</p>
    <div id="chosen">${drawChosen(data, {})}</div>`,
  ];
}

function drawSelect(name: keyof Choice, label: string, options: string[]): Markup {
  return markup`<label>${label} <select name="${name}"${options.length === 0 && markup` disabled`}><option value="">all</option>
    ${options.map((option, place) => markup`<option value="${place}">${option}</option>`)}</select></label>`;
}

/** A name that makes itself the choice. */
export function drawChooser(name: keyof Choice, place: number, text: string): Markup {
  return markup`<button type="button" class="chooser" name="${name}" value="${place}">${text}</button>`;
}

function isChosen({ causes, rules }: FiringsData, choice: Choice, [day, source, cause]: Cell): boolean {
  return (
    (choice.day ?? day) === day &&
    (choice.source ?? source) === source &&
    (choice.rule === undefined || causes[cause]?.rule === rules[choice.rule])
  );
}

/** The cells that hold each chosen intervention once, and know its day or its source. */
function chosenCells(data: FiringsData, choice: Choice, knows?: "day" | "source"): Cell[] {
  const place = (knows ?? (choice.source === undefined ? "day" : "source")) === "day" ? 0 : 1;
  return data.cells.filter((cell) => cell[place] !== null && isChosen(data, choice, cell));
}

const totalOf = (cells: Cell[]): number => sumOf(cells, (cell) => cell[3]);

export function describeChosen(data: FiringsData, choice: Choice): string {
  const cells = chosenCells(data, choice);
  const observed = totalOf(cells.filter((cell) => data.causes[cell[2]]?.observed));
  const names = [
    choice.day !== undefined && dayName(data.days[choice.day]),
    choice.source !== undefined && data.sources[choice.source],
    choice.rule !== undefined && data.rules[choice.rule],
  ].filter(Boolean);
  const fired = cells.length === 0 ? "nothing fired" : `checks fired ${formatNoun(totalOf(cells), "time")}`;
  return `${names.join(", ") || "In all"}: ${fired}${observed > 0 ? `, ${formatCount(observed)} of them only observed` : ""}.`;
}

export function drawChosen(data: FiringsData, choice: Choice): Markup {
  const { causes, rules, days, sources } = data;
  const cells = chosenCells(data, choice);
  if (cells.length === 0) return markup``;
  const chooser = (name: keyof Choice, names: string[]) => (text: string) =>
    drawChooser(name, names.indexOf(text), text);
  const byCause = (title: string, nameOf: (cause: Cause) => string | null, drawName?: DrawName): Markup | false =>
    drawCounts(title, cells, (cell) => nameOf(causes[cell[2]] as Cause), drawName);
  const where = (name: "day" | "source", names: string[]): Markup | false => {
    if (choice[name] !== undefined || names.length < 2) return false;
    const nameOf = (cell: Cell): string | undefined => names[cell[name === "day" ? 0 : 1] as number];
    return drawCounts(name, chosenCells(data, choice, name), nameOf, chooser(name, names));
  };
  const tables = [
    byCause("check", ({ check, decision }) => `${check}: ${decision}`),
    choice.rule === undefined && byCause("rule", ({ rule }) => rule, chooser("rule", rules)),
    byCause("signal", ({ check, signal }) => signal && `${check}: ${signal}`),
    // With nothing chosen, the chart above and the table of sources already say where.
    Object.keys(choice).length > 0 && [where("source", sources), where("day", days.map(dayName))],
  ];
  return markup`<div class="counts">${tables}</div>${drawListed(data, choice, totalOf(cells))}`;
}

function drawCounts(
  title: string,
  cells: Cell[],
  nameOf: (cell: Cell) => string | null | undefined,
  drawName: DrawName = (name) => name,
): Markup | false {
  const counts = Object.entries(countsOf(cells.map((cell) => [nameOf(cell), cell[3]]))).sort(
    (left, right) => right[1] - left[1],
  );
  const rest = counts.length > MOST_ROWS ? counts.splice(MOST_ROWS - 1) : [];
  const rows = [
    ...counts.map(([name, count]) => [drawName(name), formatCount(count)]),
    ...(rest.length > 0 ? [[`${formatCount(rest.length)} more`, formatCount(sumOf(rest, ([, count]) => count))]] : []),
  ];
  return rows.length > 0 && drawTable({ columns: [{ title }, ...numericColumns("times")], rows });
}

function drawListed(data: FiringsData, choice: Choice, total: number): Markup {
  if (data.listed === null)
    return markup`<p class="dim">A page written with <code>--with-text</code> also lists these decisions.</p>`;
  const most = Object.keys(choice).length > 0 ? MOST_CALLS : MOST_ROWS;
  const calls = data.listed.filter(({ cell }) => isChosen(data, choice, cell)).slice(0, most);
  const outcomeOf = ({ check, decision, rule, signal, observed }: Cause): string =>
    [`${check}: ${decision}`, rule ?? signal, observed && "only observed"].filter(Boolean).join(", ");
  const cut = `${formatCount(calls.length)} of these ${formatCount(total)} decisions are listed, newest first. A narrower choice may list others.`;
  return markup`<h3>The decisions</h3>${calls.length < total && markup`<p class="dim">${cut}</p>`}
    ${drawCalls(
      calls.map((call) => [call, outcomeOf(data.causes[call.cell[2]] as Cause)]),
      data.logArguments,
    )}`;
}

import { NEVER } from "../../../hook/checks/signal-thresholds.ts";
import { type Block, type Document, toned } from "../../render/document.ts";
import { drawJunit, type TestCase } from "../../render/draw-junit.ts";
import { aside, numericColumns, paragraph } from "../../render/facts.ts";
import { formatCount, formatNoun } from "../../report/format.ts";
import { shellWord } from "../../report/shell-word.ts";
import { describeProvenance } from "./provenance.ts";
import { type CassetteReplay, type EventResult, hasUnanswered } from "./replay-cassette.ts";
import type { CassettesReplay } from "./replay-cassettes.ts";

const MISSES_SHOWN = 5;

export function describeCassetteReplay(replay: CassettesReplay, listed: number, policyFile?: string): Document {
  const { settings, cassettes } = replay;
  const tried = pairsIn(settings);
  const under = tried.length > 0 ? `with ${tried.join(", ")}` : "at the recorded settings";
  return [
    { kind: "heading", level: 1, text: `Replay of ${formatNoun(cassettes.length, "cassette")} ${under}` },
    ...describeFiles(cassettes),
    ...describeMovedDefaults(cassettes),
    ...cassettes.flatMap((cassette) => describeChanges(cassette, listed)),
    ...describeMisses(replay, policyFile),
    ...describeVerdict(replay),
  ];
}

/** Among hundreds of cassettes, the few that differ would be lost in a list of all. */
function describeFiles(cassettes: CassetteReplay[]): Block[] {
  const differing = cassettes.filter(({ changed, missed }) => changed + missed > 0);
  if (differing.length === 0) return [];
  const others = cassettes.length - differing.length;
  return [
    {
      kind: "table",
      columns: [{ title: "cassette" }, ...numericColumns("events", "changed", "missed"), { title: "answers" }],
      rows: differing.map(({ path, events, changed, missed, answers }) => [
        path,
        ...[events, changed, missed].map(formatCount),
        describeProvenance(answers),
      ]),
    },
    ...(others > 0 ? [aside(`${formatNoun(others, "other cassette")} did not change.`)] : []),
  ];
}

/** Asks today's requests of one cassette, under the settings of this replay. Rules can come only from its policy file. */
function refreshCommand(
  path: string,
  { rules, wrappers, ...settings }: CassettesReplay["settings"],
  policyFile?: string,
): string {
  const file = shellWord(path.startsWith("-") ? `./${path}` : path);
  const policy = policyFile !== undefined && (rules ?? wrappers) ? ` --policy ${shellWord(policyFile)}` : "";
  const sets = pairsIn(settings).map((pair) => ` --set ${shellWord(pair)}`);
  return `jev-report drift ${file} --refresh -o ${file}${policy}${sets.join("")}`;
}

function pairsIn({ bars, ...rest }: CassettesReplay["settings"]): string[] {
  return Object.entries({ ...rest, ...bars }).map(([name, value]) =>
    Array.isArray(value) ? formatNoun(value.length, name.slice(0, -1)) : `${name}=${spelled(value)}`,
  );
}

function spelled(value: unknown): string {
  return value === NEVER ? "never" : String(value);
}

function describeMovedDefaults(cassettes: CassetteReplay[]): Block[] {
  const moves = cassettes
    .flatMap(({ moved_defaults }) => Object.entries(moved_defaults))
    .map(([name, { from, to }]) => `${name} ${spelled(from)} → ${spelled(to)}`);
  if (moves.length === 0) return [];
  return [paragraph(`This release has other defaults, and the replay used them: ${[...new Set(moves)].join(", ")}.`)];
}

function describeChanges({ path, changed, differences }: CassetteReplay, listed: number): Block[] {
  if (changed === 0) return [];
  const rows = differences.flatMap(({ line, subject, change }) =>
    change ? [[String(line), `${change.from} → ${change.to}`, subject]] : [],
  );
  return [
    { kind: "heading", level: 2, text: `${formatNoun(changed, "decision")} changed in ${path}` },
    {
      kind: "table",
      columns: [...numericColumns("line"), { title: "change" }, { title: "event" }],
      rows: rows.slice(0, listed),
    },
    ...(changed > listed ? [paragraph(`And ${formatCount(changed - listed)} more: --all lists them.`)] : []),
  ];
}

function describeMisses({ cassettes, missed, settings }: CassettesReplay, policyFile?: string): Block[] {
  if (missed === 0) return [];
  const stale = cassettes.filter((cassette) => cassette.missed > 0 || hasUnanswered(cassette));
  const all = cassettes.flatMap(({ path, differences }) =>
    differences.flatMap(({ line, subject, miss }) =>
      miss ? [{ where: `${path}:${line} ${subject}`, why: miss.join(" ") }] : [],
    ),
  );
  // One rewording makes every request miss in the same way.
  const causes = [...new Set(all.map(({ why }) => why))].filter(Boolean).slice(0, MISSES_SHOWN);
  const items = causes.map((cause) => {
    const [one, ...alike] = all.filter(({ why }) => why === cause);
    const others = alike.length > 0 ? ` and ${formatNoun(alike.length, "more event")}` : "";
    return { warning: true, text: [toned("strong", one?.where ?? ""), `${others}: ${cause}`] };
  });
  const unshown = all.filter(({ why }) => !causes.includes(why)).length;
  return [
    { kind: "heading", level: 2, text: formatNoun(missed, "cassette miss", "cassette misses") },
    { kind: "list", items },
    ...(unshown > 0 ? [paragraph(`And ${formatCount(unshown)} more: --json lists them.`)] : []),
    paragraph("With no recorded answer, these decisions are unknown. Record the session again, or ask Jev with a key:"),
    { kind: "commands", lines: stale.map(({ path }) => refreshCommand(path, settings, policyFile)) },
  ];
}

function describeUnseen(cassettes: CassetteReplay[]): string {
  const changes = cassettes.flatMap(({ differences }) => differences.flatMap(({ unseen }) => unseen ?? []));
  return [...new Set(changes.map(({ from, to }) => `${from} → ${to}`))].join("; ");
}

function describeVerdict(replay: CassettesReplay): Block[] {
  const { cassettes, events, changed, missed, unseen, reworded, updated, unreadable } = replay;
  const unanswered = cassettes.some(hasUnanswered);
  const canUpdate = updated === undefined && changed > 0 && missed === 0 && !unanswered;
  const isClean = changed + missed + unreadable.length === 0;
  const blocks = [
    unanswered && aside("A call that a trip had settled now goes to Jev, which was never asked about it."),
    unseen > 0 &&
      aside(`Nobody would see ${formatNoun(unseen, "change")}, which --check lets pass: ${describeUnseen(cassettes)}.`),
    reworded > 0 && aside(`${formatNoun(reworded, "reply puts", "replies put")} the same decision in other words.`),
    isClean &&
      paragraph(toned("good", `No decision changed${unseen > 0 ? " visibly" : ""} in ${formatNoun(events, "event")}.`)),
    canUpdate && paragraph("If that is what you meant, --update accepts it."),
    updated === true && paragraph("The cassettes now hold these decisions and settings."),
    cassettes.some(({ answers }) => answers.scripted) &&
      aside("Scripted answers test the rules and thresholds. They say nothing about Jev's accuracy."),
  ];
  return blocks.filter((block) => typeof block === "object");
}

/** A suite for each cassette. A changed decision is a failure; a miss or damage is an error. */
export function replayAsJunit({ cassettes, unreadable, settings }: CassettesReplay, policyFile?: string): string {
  const suites = [
    ...cassettes.map((cassette) => ({
      path: cassette.path,
      cases: casesOf(cassette, refreshCommand(cassette.path, settings, policyFile)),
    })),
    ...unreadable.map(({ path, reason }) => ({ path, cases: [{ name: "opens", error: reason }] })),
  ];
  return drawJunit("replay", suites);
}

/** The events that came out as recorded share one case, since thousands of them would bury the rest. */
function casesOf({ differences, events, changed, missed, torn_line }: CassetteReplay, refresh: string): TestCase[] {
  const unchanged = events - changed - missed;
  const others = differences.filter(({ change, miss }) => change || miss).map((result) => caseOf(result, refresh));
  if (torn_line) others.push({ name: `line ${torn_line}`, error: "The last line is cut short, and was left out." });
  return unchanged > 0 ? [{ name: `events decided as recorded: ${unchanged}` }, ...others] : others;
}

function caseOf({ line, subject, change, miss }: EventResult, refresh: string): TestCase {
  return {
    name: `line ${line}: ${subject}`,
    failure: change && `The decision changed from ${change.from} to ${change.to}.`,
    error: miss && ["Cassette miss.", ...miss, `Record it again, or run: ${refresh}`].join(" "),
  };
}

import { printable } from "../../../hook/printable.ts";
import type { CassetteReplay, EventResult } from "../../offline/cassettes/replay-cassette.ts";
import type { CassettesReplay } from "../../offline/cassettes/replay-cassettes.ts";
import { refreshCommand } from "./describe-cassette-replay.ts";

/** A suite for each cassette. A changed decision is a failure; a miss or damage is an error. */
export function junitReport({ cassettes, unreadable, settings }: CassettesReplay): string {
  const suites = [
    ...cassettes.map((cassette) => ({
      path: cassette.path,
      cases: casesOf(cassette, refreshCommand(cassette.path, settings)),
    })),
    ...unreadable.map(({ path, reason }) => ({ path, cases: [{ name: "opens", error: reason }] })),
  ];
  const lines = suites.flatMap(({ path, cases }) => [
    `  <testsuite name="${escaped(path)}" ${countsOf(cases)}>`,
    ...cases.map((testCase) => `    ${drawCase(testCase, path)}`),
    "  </testsuite>",
  ]);
  const root = `<testsuites name="jev-report replay" ${countsOf(suites.flatMap(({ cases }) => cases))}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...lines, "</testsuites>", ""].join("\n");
}

interface TestCase {
  name: string;
  failure?: string;
  error?: string;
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

function countsOf(cases: TestCase[]): string {
  const count = (kind: "failure" | "error"): number => cases.filter((testCase) => testCase[kind]).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
}

function drawCase({ name, failure, error }: TestCase, path: string): string {
  const start = `<testcase name="${escaped(name)}" classname="${escaped(path)}"`;
  const [tag, message] = failure ? ["failure", failure] : ["error", error];
  if (!message) return `${start}/>`;
  return `${start}><${tag} message="${escaped(message)}">${escaped(message)}</${tag}></testcase>`;
}

/** XML has no way to write most control characters, or the two last code points of a plane. */
function escaped(text: string): string {
  return printable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

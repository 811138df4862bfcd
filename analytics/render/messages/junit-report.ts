import type { CassetteReplay, EventResult } from "../../offline/cassettes/replay-cassette.ts";
import type { CassettesReplay } from "../../offline/cassettes/replay-cassettes.ts";
import { drawJunit, type TestCase } from "../draw-junit.ts";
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

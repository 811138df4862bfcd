import type { HookEvent } from "../../hook/claude-code/hook-event.ts";
import { optionsInForce } from "../../hook/options/settings-in-force.ts";
import { commandGroup } from "../offline/backtest/command-group.ts";
import { countsOf, sumOf } from "../report/counts.ts";
import type { JudgedMost } from "../report/worth.ts";
import type { Table } from "../table/table.ts";
import { verdictOn } from "./offers.ts";
import { FEWEST_CALLS, ruleSuggestedBy, shellCalls, skipOffers } from "./suggest.ts";

/** Each is parsed anew, and recent habits are what a rule would change. */
const LATEST_CALLS = 1000;
const MOST_NAMED = 3;
const MOST_WITH_OFFERS = 5;

/**
 * The commands that were judged most, and lesser ones that a rule could skip. The offers are those of `rules suggest`.
 * What today's rules already settle is left out, since it will cost no more waiting.
 */
export async function judgedMost(table: Table): Promise<JudgedMost> {
  const calls = (await shellCalls([], table, LATEST_CALLS)).filter(({ signals }) => signals);
  const { settings } = optionsInForce(process.env);
  // Only the latest readings are remembered, so all that is asked of a command is asked at once.
  const named = calls.flatMap((call) => {
    if (verdictOn(call, settings).verdict !== "judge") return [];
    const event = { tool_name: call.tool, tool_input: { command: call.command } } as unknown as HookEvent;
    return { call, name: commandGroup(event, settings.wrappers), rule: ruleSuggestedBy(call, settings) };
  });
  const rules = named.map(({ rule }) => rule);
  const offers = skipOffers(calls, rules, settings).offers.map(({ command, reached }) => ({
    name: named.find(({ call }) => call === reached[0])?.name,
    skip: { command, calls: reached.length },
  }));
  const commands = Object.entries(countsOf(named.map(({ name }) => [name, 1])))
    .sort(([, left], [, right]) => right - left)
    .filter(
      ([name, judged], place) =>
        judged >= FEWEST_CALLS && (place < MOST_NAMED || offers.some((offer) => offer.name === name)),
    )
    .slice(0, MOST_WITH_OFFERS)
    .map(([command, judged]) => ({
      command,
      judged,
      wait_seconds: sumOf(named, ({ name, call }) => (name === command ? (call.latency_ms ?? 0) : 0)) / 1000,
      skip: offers.find(({ name }) => name === command)?.skip ?? null,
    }));
  return { of: calls.length, commands };
}

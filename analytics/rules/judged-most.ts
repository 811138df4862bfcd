import { setImmediate } from "node:timers/promises";
import type { HookEvent } from "../../hook/claude-code/hook-event.ts";
import { optionsInForce } from "../../hook/options/settings-in-force.ts";
import type { UserRule } from "../../hook/rules/user/rule.ts";
import { commandGroup } from "../offline/backtest/command-group.ts";
import { countsOf, sumOf } from "../report/counts.ts";
import type { JudgedMost } from "../report/worth.ts";
import type { Table } from "../table/table.ts";
import { verdictOn } from "./offers.ts";
import { FEWEST_CALLS, latestJudgedCalls, type PastCall, ruleSuggestedBy, skipOffers } from "./suggest.ts";

/** Each is parsed anew, and recent habits are what a rule would change. */
const LATEST_CALLS = 1000;
const CALLS_AT_A_STRETCH = 10;
const MOST_NAMED = 3;
const MOST_WITH_OFFERS = 5;

/** Fetches the calls, and gives the slow part as a job that can run beside other queries. */
export async function prepareJudgedMost(table: Table): Promise<() => Promise<JudgedMost>> {
  const calls = await latestJudgedCalls(table, LATEST_CALLS);
  return () => judgedMost(calls);
}

/**
 * The commands that were judged most, and lesser ones that a rule could skip. The offers are those of `rules suggest`.
 * What today's rules already settle is left out, since it will cost no more waiting.
 */
async function judgedMost(calls: readonly PastCall[]): Promise<JudgedMost> {
  const { settings } = optionsInForce(process.env);
  const named: { call: PastCall; name: string; rule?: UserRule }[] = [];
  // Only the latest readings are remembered, so all that is asked of a command is asked at once.
  for (const [place, call] of calls.entries()) {
    // The report's queries run meanwhile, and each needs this thread to start the next.
    if (place % CALLS_AT_A_STRETCH === 0) await setImmediate();
    if (verdictOn(call, settings).verdict !== "judge") continue;
    const event = { tool_name: call.tool, tool_input: { command: call.command } } as unknown as HookEvent;
    named.push({ call, name: commandGroup(event, settings.wrappers), rule: ruleSuggestedBy(call, settings) });
  }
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

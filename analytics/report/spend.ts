import { JEV_USD_PER_MILLION } from "../../hook/jev/decision-model.ts";
import type { Overview, Spend } from "../figures/sections.ts";
import type { Profile } from "../table/profile.ts";
import { countOf, countsBy, decided, share, sumOf, type Tally } from "./tally.ts";

/** What a token that the filter saves is taken to be worth. The log does not hold Claude's model or price. */
const CLAUDE_USD_PER_MILLION = 3;

/** On these jevwire lines `latency_ms` is how long the tool ran or the user took. */
const OTHER_TIMINGS = new Set(["reissue-ran", "reissue-failed", "approved", "trip-approved", "error"]);

const isPaid = ({ memo, replayed }: Profile): boolean => !memo && !replayed;

export function hasModelTime(record: Profile): boolean {
  return isPaid(record) && (record.model !== undefined || !OTHER_TIMINGS.has(record.decision ?? ""));
}

const usd = (tokens: number, perMillion: number): number => (tokens * perMillion) / 1e6;

const tokensOf = (tallies: readonly Tally[]): number =>
  sumOf(tallies, (tally) => (isPaid(tally) ? tally.inputTokens : 0));

export function spendFigures(
  tallies: readonly Tally[],
): Pick<Overview, "input_tokens" | "cost_usd" | "spend_by_check" | "filter" | "hints"> {
  const paid = tallies.filter((tally) => isPaid(tally) && (tally.model || tally.scored || tally.inputTokens > 0));
  const checkOf = ({ check }: Tally): string => check ?? "unknown";
  const byCheck = Object.entries(countsBy(paid, checkOf)).map(([check, calls]): [string, Spend] => {
    const tokens = tokensOf(paid.filter((tally) => checkOf(tally) === check));
    return [check, { calls, input_tokens: tokens, cost_usd: usd(tokens, JEV_USD_PER_MILLION) }];
  });
  const hints = tallies.filter((tally) => tally.check === "context" && !tally.observed);
  return {
    input_tokens: tokensOf(tallies),
    cost_usd: usd(tokensOf(tallies), JEV_USD_PER_MILLION),
    spend_by_check: Object.fromEntries(byCheck),
    filter: filterSaving(tallies.filter((tally) => tally.check === "filter")),
    hints: {
      hinted: share(countOf(hints, decided("context", "hinted")), countOf(hints)),
      tokens_added: sumOf(hints, (tally) => tally.tokensAdmitted),
    },
  };
}

function filterSaving(tallies: readonly Tally[]): Overview["filter"] {
  if (tallies.length === 0) return null;
  const outputs = tallies.filter(decided("filter", "filtered", "unfiltered", "error"));
  const recoveries = tallies.filter(decided("filter", "recovered"));
  // In observe mode Jev is paid, and Claude still reads the whole output.
  const offered = sumOf(outputs, (tally) => tally.tokensOffered);
  const admitted = sumOf(outputs, (tally) => (tally.observed ? tally.tokensOffered : tally.tokensAdmitted));
  const recovered = sumOf(recoveries, (tally) => tally.tokensAdmitted);
  const net = offered - admitted - recovered;
  return {
    filtered: share(
      countOf(outputs, (tally) => tally.decision === "filtered" && !tally.observed),
      countOf(outputs),
    ),
    tokens_offered: offered,
    tokens_admitted: admitted,
    recoveries: countOf(recoveries),
    tokens_recovered: recovered,
    jev_tokens: tokensOf(tallies),
    net_tokens: net,
    assumed_usd_per_million: CLAUDE_USD_PER_MILLION,
    net_usd: usd(net, CLAUDE_USD_PER_MILLION) - usd(tokensOf(tallies), JEV_USD_PER_MILLION),
  };
}

import { usdFor } from "../../hook/jev/decision-model.ts";
import type { OptionalFact } from "../render/facts.ts";
import { decided, IS_JEV, SENT } from "./conditions.ts";
import { countOf, type Share } from "./counts.ts";
import { count, countsBy, derived, figures, share, sum } from "./figure.ts";
import { formatNoun, formatShare, formatUsd } from "./format.ts";

export interface Spend {
  /** Requests. One record can stand for several. */
  calls: number;
  input_tokens: number;
  cost_usd: number;
}

/** The overview's figures on tokens and money. */
export interface Spending {
  input_tokens: number;
  /** Those of `input_tokens` that another model than Jev took. No log holds its price, so no cost includes them. */
  unpriced_tokens: number;
  cost_usd: number;
  spend_by_check: Record<string, Spend>;
  /** Null when the output filter left no record. The net figures are after recovery reads and Jev's own cost. */
  filter: {
    filtered: Share;
    tokens_offered: number;
    tokens_admitted: number;
    recoveries: number;
    tokens_recovered: number;
    jev_tokens: number;
    net_tokens: number;
    /** The price of Claude's input, per million tokens, that `net_usd` assumes. */
    assumed_usd_per_million: number;
    net_usd: number;
  } | null;
  /** Prompts that got memory or capability hints, and the tokens those added. */
  hints: { hinted: Share; tokens_added: number };
}

/** What a token that the filter saves is taken to be worth. The log does not hold Claude's model or price. */
const CLAUDE_USD_PER_MILLION = 3;

export const PAID = "memo IS NULL AND replayed IS NULL";
const PRICED = `${PAID} AND ${IS_JEV}`;
const CHECK = `coalesce("check", 'unknown')`;
const FILTER = `"check" = 'filter'`;
const OUTPUT = decided("filter", "filtered", "unfiltered", "error");
const RECOVERY = decided("filter", "recovered");
const HINTED_AT = `"check" = 'context' AND ${SENT}`;

const BY_CHECK = derived(
  figures({
    calls: countsBy(CHECK, PAID, "coalesce(requests, (model <> '' OR scored OR input_tokens > 0)::INTEGER)"),
    tokens: countsBy(CHECK, PAID, "input_tokens"),
    priced: countsBy(CHECK, PRICED, "input_tokens"),
  }),
  ({ calls, tokens, priced }) =>
    Object.fromEntries(
      Object.entries(calls).map(([check, count]): [string, Spend] => [
        check,
        { calls: count, input_tokens: countOf(tokens, check), cost_usd: usdFor(countOf(priced, check)) },
      ]),
    ),
);

const FILTER_SAVING = derived(
  figures({
    records: count(FILTER),
    filtered: share(`${decided("filter", "filtered")} AND ${SENT}`, OUTPUT),
    tokens_offered: sum("tokens_offered", OUTPUT),
    // In observe mode Jev is paid, and Claude still reads the whole output.
    tokens_admitted: sum("if(observed, tokens_offered, tokens_admitted)", OUTPUT),
    recoveries: count(RECOVERY),
    tokens_recovered: sum("tokens_admitted", RECOVERY),
    jev_tokens: sum("input_tokens", `${FILTER} AND ${PRICED}`),
  }),
  ({ records, ...filter }) => {
    const net_tokens = filter.tokens_offered - filter.tokens_admitted - filter.tokens_recovered;
    const net_usd = usdFor(net_tokens, CLAUDE_USD_PER_MILLION) - usdFor(filter.jev_tokens);
    return records === 0 ? null : { ...filter, net_tokens, assumed_usd_per_million: CLAUDE_USD_PER_MILLION, net_usd };
  },
);

export const SPENDING = {
  input_tokens: sum("input_tokens", PAID),
  unpriced_tokens: sum("input_tokens", `${PAID} AND NOT ${IS_JEV}`),
  cost_usd: derived(sum("input_tokens", PRICED), usdFor),
  spend_by_check: BY_CHECK,
  filter: FILTER_SAVING,
  hints: figures({
    hinted: share(`${HINTED_AT} AND decision = 'hinted'`, HINTED_AT),
    tokens_added: sum("tokens_admitted", HINTED_AT),
  }),
};

export function spendingFacts(spending: Spending): OptionalFact[] {
  const { input_tokens, unpriced_tokens, cost_usd, spend_by_check, filter, hints } = spending;
  const priced = input_tokens - unpriced_tokens;
  const spend = Object.entries(spend_by_check)
    .filter(([, own]) => own.cost_usd > 0)
    .sort(([, left], [, right]) => right.cost_usd - left.cost_usd)
    .map(([check, own]) => `${check} ${formatUsd(own.cost_usd)}`);
  return [
    priced > 0 && ["Cost", `${formatUsd(cost_usd)} for ${formatNoun(priced, "input token")}`],
    unpriced_tokens > 0 && ["Not priced", `${formatNoun(unpriced_tokens, "input token")} to another model than Jev`],
    spend.length > 1 && ["Cost by check", spend.join(", ")],
    filterFact(filter),
    hints.hinted.of > 0 && [
      "Hints",
      `${formatShare(hints.hinted, "prompt")}, adding ${formatNoun(hints.tokens_added, "token")}`,
    ],
  ];
}

function filterFact(filter: Spending["filter"]): OptionalFact {
  if (!filter) return false;
  const tokens = formatNoun(Math.abs(filter.net_tokens), "token");
  return [
    "Output filter",
    `cut ${formatShare(filter.filtered, "output")}. After ${formatNoun(filter.recoveries, "recovery read")} it ` +
      `${filter.net_tokens < 0 ? "added" : "saved"} ${tokens}: ${formatUsd(filter.net_usd)} net of Jev's own cost, ` +
      `at ${formatUsd(filter.assumed_usd_per_million)} a million.`,
  ];
}

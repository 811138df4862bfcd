import type { Advice } from "./finding.ts";
import { formatNoun, formatPercent } from "./format.ts";
import { shellWord } from "./shell-word.ts";
import type { Standing } from "./standings.ts";
import { behind, type Setup } from "./team-policy.ts";

export interface Team {
  standings: Map<string, Standing>;
  setups: Record<string, Setup>;
}

const MOST_NAMED = 3;
const SIDE_BY_SIDE = "--by source";

export function teamWarnings({ standings, setups }: Team): [string, Advice][] {
  const all = Object.entries(setups);
  const off = all.flatMap(([name, { mode }]) => (mode === "off" ? name : []));
  const departing = all.filter(([, { mode, off_policy }]) => mode !== "off" && off_policy.length > 0);
  const outliers = [...standings].filter(([, { outlier }]) => outlier);
  outliers.sort(([, left], [, right]) => (right.compared.rate ?? 0) - (left.compared.rate ?? 0));
  const more = (found: unknown[], noun: string, text: (count: string) => string): Advice =>
    found.length > MOST_NAMED && [text(formatNoun(found.length - MOST_NAMED, noun)), SIDE_BY_SIDE];
  return [
    ["gate-off", off.length > 0 && [`The gate is off for ${listed(off)}, so no call is stopped there.`, SIDE_BY_SIDE]],
    ...outliers.slice(0, MOST_NAMED).map((source): [string, Advice] => ["outlier", outlier(...source)]),
    ["more-outliers", more(outliers, "more outlier", (count) => `The logs show ${count}.`)],
    ...departing.slice(0, MOST_NAMED).map((source): [string, Advice] => ["off-policy", offPolicy(...source)]),
    ["more-off-policy", more(departing, "more source", (count) => `The logs show ${count} off the policy.`)],
  ];
}

export function teamNotes({ setups }: Team): [string, Advice][] {
  const { newest, sources } = behind(setups);
  const text = `The plugin is older than ${newest} for ${listed(sources)}.`;
  return [["old-release", sources.length > 0 && [text, SIDE_BY_SIDE]]];
}

/** The replay shows what the team's settings would change for that source. */
function offPolicy(name: string, { off_policy }: Setup): Advice {
  const words = off_policy.map(({ setting, value, team }) => `${setting} is ${value}, not ${team}`);
  const changes = off_policy.map(({ setting, team }) => `--set ${shellWord(`${setting}=${team}`)}`);
  return [
    `${name} is off the team's policy: ${listed(words, "; ")}.`,
    `replay --source ${shellWord(name)} ${changes.join(" ")}`,
  ];
}

function outlier(name: string, { trip_rate, compared, outlier_cause }: Standing): Advice {
  const stopped = compared.count === trip_rate.count ? "were stopped" : "would be stopped at the usual settings";
  return [
    `${name} is an outlier: ${formatPercent(compared.rate)} of its gated calls ${stopped}, against ` +
      `${formatPercent(compared.others_rate)} for the others${outlier_cause ? `. The biggest cause is "${outlier_cause}"` : ""}.`,
    `why trips --source ${shellWord(name)}`,
  ];
}

function listed(names: string[], between = ", "): string {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : "";
  return names.slice(0, MOST_NAMED).join(between) + more;
}

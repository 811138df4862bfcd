import { groupBy } from "../../hook/group-by.ts";
import { describeRule, idOf, type UserRule } from "../../hook/rules/user/rule.ts";
import type { Backtest } from "../offline/backtest/backtest.ts";
import { MOST_LISTED, sightings } from "../offline/backtest/describe-calls.ts";
import { type Block, type Document, toned } from "../render/document.ts";
import { aside, facts, numericColumns, paragraph } from "../render/facts.ts";
import { formatCount, formatNoun, formatSeconds } from "../report/format.ts";
import type { ListedRule, RuleList } from "./list-rules.ts";
import { FEWEST_CALLS, type Suggestions } from "./suggest.ts";

const EFFECTS = {
  stop: "would have been stopped",
  lift: "would have gone to Jev instead of being stopped",
  judge: "would have gone to Jev instead of being skipped",
  skip: "would have been skipped instead of going to Jev",
};

const heading = (level: 1 | 2, text: string): Block => ({ kind: "heading", level, text });

export function describeList({ file, rules, wrappers }: RuleList): Document {
  if (rules.length + wrappers.length === 0) {
    const items = [
      { text: "Always stop a command.", command: "jev-report rules add stop 'Bash(terraform destroy *)'" },
      {
        text: "Leave a hard rule to Jev in one folder.",
        command: "jev-report rules add lift git-reset-hard --in '~/scratch/**'",
      },
      { text: "Find commands that are judged for nothing.", command: "jev-report rules suggest" },
    ];
    return [paragraph(`No rule of your own is in force. They go in ${file}.`), { kind: "list", items }];
  }
  return [
    heading(1, "Rules"),
    ...[...groupBy(rules, (rule) => rule.file)].flatMap(([path, own]) => [heading(2, path), tableOf(own)]),
    ...facts([wrappers.length > 0 && ["Wrappers", wrappers.join(", ")]]),
    aside(
      '"Logged" counts the calls that a rule has decided. "Past" counts those that it would decide in your transcripts.',
    ),
  ];
}

function tableOf(rules: ListedRule[]): Block {
  return {
    kind: "table",
    columns: [{ title: "Id" }, { title: "Action" }, { title: "Applies to" }, ...numericColumns("Logged", "Past")],
    rows: rules.map((rule) => [
      rule.id,
      rule.action,
      [toned("code", describeRule(rule)), rule.reason ? ` (${rule.reason})` : ""],
      formatCount(rule.logged),
      formatCount(rule.past_calls),
    ]),
  };
}

/** `decided` counts the past calls that the rule would decide, whether or not their outcome changes. */
export function describeEffect(
  rule: UserRule,
  { input, gate, changes: all = [], latency }: Backtest,
  decided: number,
): Document {
  const title = heading(1, `${idOf(rule)}: ${rule.action} ${describeRule(rule)}`);
  if (gate.calls === 0) return [title, paragraph("There is no past call to try it on.")];
  const changes = all.filter(({ check }) => check === "gate");
  const among = `${formatNoun(gate.calls, "call")} in ${formatNoun(input.sessions, "session")}`;
  const spoken = changes.filter(({ from }) => ["note", "trip", "ask", "deny"].includes(from)).length;
  const saved = formatSeconds((changes.length * latency.ms) / 1000);
  const isForCommands = /^(?:Bash|PowerShell)\b/.test(rule.match ?? "Bash");
  const remarks = [
    rule.action === "skip" && changes.length > 0 && `That saves about ${saved} of waiting.`,
    rule.action === "skip" && spoken > 0 && `Jev noted or stopped ${formatCount(spoken)} of them, and would no longer.`,
    rule.action === "stop" &&
      decided > changes.length &&
      `It also decides ${formatNoun(decided - changes.length, "call")} that a marker could have cleared.`,
    changes.length === 0 &&
      isForCommands &&
      "If you expected some, save it and try a command with: jev explain 'COMMAND'",
  ].filter((remark) => remark !== false);
  return [
    title,
    paragraph(
      toned("strong", formatCount(changes.length)),
      ` of ${among} ${EFFECTS[rule.action]}. ${remarks.join(" ")}`.trimEnd(),
    ),
    ...sightings(changes.slice(0, MOST_LISTED), MOST_LISTED, { zone: null }, ["From", "To"], ({ from, to }) => [
      from,
      to,
    ]),
    ...(changes.length > MOST_LISTED ? [aside(`These are the latest ${MOST_LISTED}.`)] : []),
  ];
}

export function describeSuggestions({ skip, lift, unscored }: Suggestions): Document {
  const section = (title: string, items: { text: string; command: string }[]): Block[] =>
    items.length > 0 ? [heading(2, title), { kind: "list", items }] : [];
  const none = `Nothing to suggest. A rule is offered once ${FEWEST_CALLS} calls of one command had mild scores, or went ahead after a trip.`;
  const askForScores = `${formatNoun(unscored, "more command is", "more commands are")} judged often, with too few scores to tell. To get them, ask Jev about your past sessions.`;
  return [
    heading(1, "Suggested rules"),
    skip.length + lift.length === 0
      ? paragraph(none)
      : paragraph("Each command shows the rule's effect, and asks before it saves."),
    ...section(
      "Judged often, and never near a threshold",
      skip.map(({ calls, scored, seconds_saved, command }) => ({
        text: `${formatNoun(calls, "call")}, ${formatCount(scored)} with scores. It would have saved ${formatSeconds(seconds_saved)} of waiting.`,
        command,
      })),
    ),
    ...section(
      "Tripped again and again, and went ahead",
      lift.map(({ rule, calls, command }) => ({
        text: `${formatNoun(calls, "call")} under ${rule.rule}. Jev would judge them instead.`,
        command,
      })),
    ),
    ...section("Too few scores", unscored > 0 ? [{ text: askForScores, command: "jev-report backtest --ask" }] : []),
  ];
}

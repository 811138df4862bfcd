import type { Tuning } from "../../labels/tune/tune.ts";
import type { HeldOutFigures, PolicyTuning } from "../../labels/tune/tune-policy.ts";
import { checkOf } from "../../replay/policy-settings.ts";
import {
  formatCount,
  formatCounts,
  formatEstimate,
  formatNoun,
  formatPercent,
  formatScore,
  NO_DATA,
} from "../../report/format.ts";
import { shellWord } from "../../report/shell-word.ts";
import { type Block, type Document, type ListItem, toned } from "../document.ts";
import { aside, facts, numericColumns, paragraph } from "../facts.ts";

interface Context {
  /** The words that give another command the same records, labels and tuning. */
  logArguments: string;
  labelArguments: string;
  tuneArguments: string;
  /** The full path of the policy file that was written. */
  written?: string;
}

export function describeTuning(tuning: Tuning, context: Context): Document {
  const { labelled, unmatched, checks, objective, minimum } = tuning;
  const command = (...words: string[]): string => ["jev-report", ...words].filter(Boolean).join(" ");
  const review = (check: string): string =>
    command("review", check === "gate" ? "" : `--check ${check}`, context.logArguments, context.labelArguments);
  const leftOut =
    unmatched > 0 ? [aside(`Left out: ${formatNoun(unmatched, "label")} with no scored record in these logs.`)] : [];
  if (labelled === 0) {
    const need = `${minimum.labels} labels of one check, with at least ${minimum.of_each} of each answer`;
    return [
      paragraph(`No decision is labelled, so there is nothing to tune on. It needs ${need}.`),
      ...leftOut,
      { kind: "commands", lines: [review("gate")] },
    ];
  }
  const cost = objective.miss_cost === 1 ? "" : `, a miss counting as ${objective.miss_cost} false alarms`;
  const advice = checks.map(
    (one): ListItem => ({ text: verdictOf(one), ...(one.needs && { command: review(checkOf(one.check)) }) }),
  );
  return [
    { kind: "heading", level: 1, text: `Tuning on ${formatNoun(labelled, "label")}` },
    ...(tuning.synthetic
      ? [paragraph(toned("warning", "Synthetic labels: a generator made them, so they say nothing about Jev."))]
      : []),
    ...leftOut,
    { kind: "heading", level: 2, text: "Advice" },
    {
      kind: "list",
      items: [
        ...advice,
        ...modelAdvice(tuning, (model) =>
          command("tune", "--model", shellWord(model), context.logArguments, context.labelArguments),
        ),
      ],
    },
    aside(
      `Each pick maximises the share of right decisions: it has the fewest false alarms and misses${cost}. ` +
        "Figures are weighted to stand for the reviewed logs, and ranges are 95% intervals. " +
        "A record's score is the highest threshold at which it still fires.",
    ),
    ...checks.flatMap(describeCheck),
    ...describePolicy(tuning, context, command),
  ];
}

function verdictOf({ check, setting, current, verdict, trial, needs }: PolicyTuning): string {
  if (needs) {
    const kinds = [needs.fire > 0 && `${needs.fire} "fire"`, needs.quiet > 0 && `${needs.quiet} "quiet"`].filter(
      Boolean,
    );
    const among = kinds.length > 0 ? `, with ${kinds.join(" and ")} among them` : "";
    return `${check}: too few labels to recommend anything. It needs at least ${formatCount(needs.labels)} more${among}.`;
  }
  const [from, to] = [formatScore(current), formatScore(trial?.picked ?? current)];
  if (verdict === "keep") return `${check}: keep ${setting} at ${from}. No other value did better.`;
  const [before, after] = [trial?.as_logged, trial?.as_picked].map((one) => formatPercent(one?.mistakes ?? null));
  const heldOut = before === after ? `stay at ${before}` : `go from ${before} to ${after}`;
  return verdict === "change"
    ? `${check}: move ${setting} from ${from} to ${to}. Held-out mistakes ${heldOut}.`
    : `${check}: keep ${setting} at ${from}. ${to} looked better, but held-out mistakes ${heldOut}.`;
}

function modelAdvice({ models, policy }: Tuning, tuneOne: (model: string) => string): ListItem[] {
  const [model, ...others] = Object.keys(models);
  if (!model)
    return [{ text: "Pin the model that you tune on, with a policy file's model key. These logs name none." }];
  if (others.length > 0) {
    const text = `The labels mix models, whose scores do not compare: ${formatCounts(models)}. Tune on one, and pin it.`;
    return [{ text, warning: true, command: tuneOne(model) }];
  }
  const text = `Pin the model to ${model}: the labels were made on its scores, and another would score differently.`;
  return [
    policy && !policy.model ? { text: `${text} The policy file names another, which stays.`, warning: true } : { text },
  ];
}

function describeCheck(one: PolicyTuning): Block[] {
  const fixed = (value: number | null): string => value?.toFixed(3) ?? NO_DATA;
  const title = one.check === "enforce" ? "gate in enforce mode" : one.check;
  return [
    {
      kind: "heading",
      level: 2,
      text: `${title}: ${formatNoun(one.labelled, "label")}, ${formatCount(one.fire)} deserved to fire`,
    },
    ...facts([
      ["Precision", `${formatEstimate(one.precision)} of the firings were deserved`],
      ["Recall", `${formatEstimate(one.recall)} of the deserving fired`],
      ["Brier score", `${fixed(one.brier)} (0 is best)`],
      ["AUC", `${fixed(one.auc)} (1 is best, 0.5 is chance)`],
    ]),
    ...(one.check === "enforce"
      ? [aside("A label does not tell an ask from a denial, so all ask thresholds move together and the rest stay.")]
      : []),
    ...describeTrial(one),
    { kind: "heading", level: 3, text: "Reliability" },
    {
      kind: "table",
      columns: [{ title: "score" }, ...numericColumns("labels", "mean"), { title: "deserved to fire" }],
      rows: one.reliability.map((row) => [
        `${row.from.toFixed(1)} to ${row.to.toFixed(1)}`,
        formatCount(row.labelled),
        row.mean_score.toFixed(2),
        formatEstimate(row.deserved),
      ]),
    },
  ];
}

function describeTrial({ trial }: PolicyTuning): Block[] {
  if (!trial) return [];
  const row = (name: string, { precision, recall, mistakes }: HeldOutFigures): string[] => [
    name,
    formatEstimate(precision),
    formatEstimate(recall),
    formatPercent(mistakes),
  ];
  const rest = trial.split_by === "session" ? "from other sessions" : "others";
  return [
    {
      kind: "heading",
      level: 3,
      text: `Picked on ${formatNoun(trial.picked_on, "label")}, checked on ${formatCount(trial.held_out)} ${rest}`,
    },
    {
      kind: "table",
      columns: [{ title: "" }, { title: "precision" }, { title: "recall" }, ...numericColumns("mistakes")],
      rows: [row("as logged", trial.as_logged), row(`at ${formatScore(trial.picked)}`, trial.as_picked)],
    },
    ...(trial.split_by === "record"
      ? [aside("There are too few sessions to hold any out, so the split is by record, which flatters the pick.")]
      : []),
  ];
}

function describePolicy({ policy }: Tuning, context: Context, command: (...words: string[]) => string): Block[] {
  if (!policy) return [];
  const { written, logArguments, labelArguments, tuneArguments } = context;
  const replay = command("replay", logArguments, "--policy", shellWord(written ?? "policy.json"));
  return [
    { kind: "heading", level: 2, text: "Recommended policy" },
    ...facts(
      Object.entries(policy).map(([key, value]) => [key, typeof value === "number" ? formatScore(value) : value]),
    ),
    paragraph(
      written
        ? `Saved in ${written}. The hook follows it once the plugin's policy_file option names that path, unless the auto_threshold or model option is set too. To see what it changes:`
        : "To save it, and see what it changes:",
    ),
    {
      kind: "commands",
      lines: written
        ? [replay]
        : [command("tune", logArguments, labelArguments, tuneArguments, "--write policy.json"), replay],
    },
  ];
}

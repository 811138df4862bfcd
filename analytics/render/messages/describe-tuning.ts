import { groupBy } from "../../../hook/group-by.ts";
import type { PickedLabels } from "../../labels/picked-labels.ts";
import type { Effect } from "../../labels/tune/effects.ts";
import type { Mix } from "../../labels/tune/mixed-scores.ts";
import { LEAST_SESSIONS } from "../../labels/tune/paired-gain.ts";
import type { Tuning } from "../../labels/tune/tune.ts";
import type { PolicyTuning, TrialFigures } from "../../labels/tune/tune-policy.ts";
import type { Filters } from "../../load/filters.ts";
import { reportCommand } from "../../output/runnable.ts";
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

export interface TuningWords {
  /** The one check that was asked for. */
  check?: string;
  /** The words that give another command the same records. */
  logArguments: string;
  /** The same with the labels, and with these filters in place of the user's. */
  labelledArguments(filters?: Filters): string;
}

interface Context extends TuningWords {
  /** The logs give `review` nothing to show. */
  isTextless: boolean;
  /** The full path of the policy file that was written. */
  written?: string;
}

const ASK_OWNERS =
  "These logs keep no text to label by. Their owners can run review on their own logs, and redact takes the labels along.";

export function describeTuning(tuning: Tuning, context: Context): Document {
  return [...describeSample(tuning, context), ...describePicked(tuning.picked, context.logArguments)];
}

function describeSample(tuning: Tuning, context: Context): Document {
  const { labelled, unmatched, checks, objective, minimum } = tuning;
  const review = (check: string): string =>
    reportCommand("review", check !== "gate" && `--check ${check}`, context.labelledArguments());
  const leftOut =
    unmatched > 0 ? [aside(`Left out: ${formatNoun(unmatched, "label")} with no scored record in these logs.`)] : [];
  if (labelled === 0) {
    const need = `${minimum.labels} labels of one check, with at least ${minimum.of_each} of each answer`;
    return [
      paragraph(
        `No ${tuning.picked.length > 0 ? "sampled " : ""}decision is labelled, so there is nothing to tune on. It needs ${need}.`,
      ),
      ...leftOut,
      context.isTextless ? paragraph(ASK_OWNERS) : { kind: "commands", lines: [review("gate")] },
    ];
  }
  const cost = objective.miss_cost === 1 ? "" : `, a miss counting as ${objective.miss_cost} false alarms`;
  const separated = (mix: Mix, check: string): ListItem => ({
    text: `${check ? `${check}: the` : "The"} labels mix ${mix.of}s, whose scores do not compare: ${formatCounts(mix.labels)}. Tune on the latest alone.`,
    warning: true,
    command: tuneCommand(tuning, context.labelledArguments({ [mix.of]: mix.latest }), context.check ?? check),
  });
  const adviceOn = (one: PolicyTuning): ListItem => {
    if (one.mix) return separated(one.mix, checkOf(one.check));
    const text = verdictOf(one);
    if (!one.needs && one.verdict !== "unconfirmed") return { text };
    return context.isTextless ? { text: `${text} ${ASK_OWNERS}` } : { text, command: review(checkOf(one.check)) };
  };
  const mix = checks[0]?.mix;
  const advice =
    mix?.of === "model"
      ? [separated(mix, "")]
      : [...checks.map(adviceOn), ...effectAdvice(tuning.effects), modelAdvice(tuning)];
  return [
    { kind: "heading", level: 1, text: `Tuning on ${formatNoun(labelled, "label")}` },
    ...(tuning.synthetic
      ? [paragraph(toned("warning", "Synthetic labels: a generator made them, so they say nothing about Jev."))]
      : []),
    ...leftOut,
    { kind: "heading", level: 2, text: "Advice" },
    { kind: "list", items: advice },
    aside(
      `Mistakes are false alarms and misses${cost}. A threshold moves only when chance cannot explain the gain. ` +
        "Figures are weighted to stand for the reviewed logs, and ranges are 95% intervals. " +
        "A record's score is the highest threshold at which it still fires.",
    ),
    ...checks.flatMap(describeCheck),
    ...describePolicy(tuning, context),
  ];
}

function tuneCommand({ objective: { miss_cost } }: Tuning, inputs: string, check = ""): string {
  return reportCommand("tune", inputs, check && `--check ${check}`, miss_cost !== 1 && `--miss-cost ${miss_cost}`);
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
  if (!trial) return `${check}: keep ${setting} at ${from}. No other value did better.`;
  const [before, after] = [trial.as_current, trial.as_picked].map(({ mistakes }) => formatPercent(mistakes));
  if (verdict === "change")
    return `${check}: move ${setting} from ${from} to ${to}. Mistakes go from ${before} to ${after}.`;
  const basis = `${formatNoun(trial.labels, "label")} in ${formatNoun(trial.sessions, "session")}`;
  const least = trial.sessions < LEAST_SESSIONS ? `, and a move takes ${LEAST_SESSIONS} sessions or more` : "";
  return `${check}: keep ${setting} at ${from}. ${to} did better, but that may be chance: they differ on ${basis}${least}.`;
}

function effectAdvice(effects: readonly Effect[]): ListItem[] {
  return [...groupBy(effects, ({ check }) => check)].map(([name, own]) => {
    const changes = own.map(({ outcome, from, to }) => `${outcome} ${formatCount(from)} → ${formatCount(to)}`);
    return { text: `In these logs, the policy would change the ${name} check's counts: ${changes.join(", ")}.` };
  });
}

function modelAdvice({ models, pin, policy }: Tuning): ListItem {
  if (!pin) {
    const names = Object.keys(models).join(", ");
    const why = names
      ? `These logs have only ${names}, which gives no one name of a version.`
      : "These logs name none.";
    return {
      text: `Pin the model that you tune on, with a policy file's model key, if your endpoint allows it. ${why}`,
    };
  }
  const text = `Pin the model to ${pin}: the labels were made on its scores, and another would score differently.`;
  return policy && !policy.model
    ? { text: `${text} The policy file names another, which stays.`, warning: true }
    : { text };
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

function describeTrial({ trial, current }: PolicyTuning): Block[] {
  if (!trial) return [];
  const row = (name: string, { precision, recall, mistakes }: TrialFigures): string[] => [
    name,
    formatEstimate(precision),
    formatEstimate(recall),
    formatPercent(mistakes),
  ];
  return [
    { kind: "heading", level: 3, text: "The best other value" },
    {
      kind: "table",
      columns: [{ title: "" }, { title: "precision" }, { title: "recall" }, ...numericColumns("mistakes")],
      rows: [
        row(`at ${formatScore(current)}`, trial.as_current),
        row(`at ${formatScore(trial.picked)}`, trial.as_picked),
      ],
    },
    aside("It was picked on these same labels, so expect a somewhat smaller gain."),
  ];
}

function describePolicy(tuning: Tuning, { written, check, logArguments, labelledArguments }: Context): Block[] {
  const { policy } = tuning;
  if (!policy) return [];
  const save = `${tuneCommand(tuning, labelledArguments(), check)} --write policy.json`;
  const replay = reportCommand("replay", logArguments, "--policy", shellWord(written ?? "policy.json"));
  return [
    { kind: "heading", level: 2, text: "Recommended policy" },
    ...facts(
      Object.entries(policy).map(([key, value]) => [key, typeof value === "number" ? formatScore(value) : value]),
    ),
    paragraph(
      written
        ? `Saved in ${written}. The hook follows it if it is policy.json in the data directory, or once the policy_file option names it, unless the auto_threshold or model option is set too. To see what it changes:`
        : "To save it, and see what it changes:",
    ),
    { kind: "commands", lines: written ? [replay] : [save, replay] },
  ];
}

function describePicked(picked: readonly PickedLabels[], logArguments: string): Block[] {
  if (picked.length === 0) return [];
  return [
    { kind: "heading", level: 2, text: "Labelled one by one" },
    {
      kind: "table",
      columns: [{ title: "decision" }, ...numericColumns("deserved to fire", "deserved silence")],
      rows: picked.map(({ check, decision, rule, fire, quiet }) => [
        rule ? `rule ${rule}` : `${check} ${decision}`,
        ...[fire, quiet].map(formatCount),
      ]),
    },
    aside("These were picked and not drawn, so no estimate rests on them. To see the latest of each row:"),
    { kind: "commands", lines: picked.map(({ latest }) => reportCommand("why", shellWord(latest), logArguments)) },
  ];
}

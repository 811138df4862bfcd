import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { dataDirectory } from "../../../hook/log/data-directory.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import { optionsInForce } from "../../../hook/options/settings-in-force.ts";
import { checkOutput } from "../../output/check-output.ts";
import { saveOutput } from "../../output/output-file.ts";
import { JUNIT } from "../../output/output-kinds.ts";
import { printDocument, printJson, warn } from "../../output/present.ts";
import { print } from "../../output/print.ts";
import { drawMarkdown } from "../../render/draw-markdown.ts";
import { formatCount, formatNoun } from "../../report/format.ts";
import { requireConsent, requireEndpoint } from "../answers/consent.ts";
import { sendOrder } from "../answers/send-order.ts";
import { StoredAnswers } from "../answers/stored-answers.ts";
import type { CaseInFile } from "./case.ts";
import { CASE_FILE, findCaseFiles, readCases } from "./case-files.ts";
import { describeEvaluation, evaluationAsJunit } from "./describe-evaluation.ts";
import { type Evaluation, evaluationOf, type ModelRun, orderFor } from "./evaluation.ts";
import { keepScores } from "./keep-scores.ts";
import { trialUnder } from "./play-case.ts";
import { runCases } from "./verdict.ts";

export interface EvalOptions {
  ask?: boolean;
  yes?: boolean;
  maxCost: number;
  model?: string[];
  changes: PolicyChanges;
  policy?: string;
  check?: boolean;
  update?: boolean;
  junit?: string;
  json?: boolean;
  markdown?: boolean;
}

/** Of this machine's options it takes the key, the address and the model, and none that could sway a verdict. */
export async function runEval(patterns: readonly string[], flags: EvalOptions, askCommand: string): Promise<void> {
  const options = optionsInForce(process.env);
  if (flags.ask) requireEndpoint(options);
  const paths = await findCaseFiles(patterns);
  if (flags.junit !== undefined) checkOutput(flags.junit, JUNIT, paths);
  const read = readCases(paths);
  const cases = flags.policy === undefined ? read : read.map(withoutOwnPolicy);
  if (flags.update) for (const path of paths) checkOutput(path, CASE_FILE);
  const only = flags.ask ? provenanceOf(options) : undefined;
  const answers = new StoredAnswers({ directory: dataDirectory(process.env), only });
  const runModel = async (model: string): Promise<ModelRun> => {
    const trial = {
      ...trialUnder({ ...flags.changes, model }),
      answers,
      ignoresSignals: flags.model !== undefined,
      apiKey: options.apiKey,
    };
    return { settings: trial.usual, results: await runCases(cases, trial) };
  };
  const models = [...new Set(flags.model ?? [flags.changes.model ?? options.settings.model])];

  let runs = await Promise.all(models.map(runModel));
  const order = flags.ask && orderFor(runs, flags.maxCost);
  if (order && order.count > 0) {
    await requireConsent(order, options, { yes: flags.yes, less: "name fewer cases or models" });
    // This finds out, before anything is paid for, whether answers can be kept.
    answers.addSessions([]);
    if (!(await sendOrder(order, options, answers))) process.exitCode = 1;
    runs = await Promise.all(models.map(runModel));
  }

  const evaluation = evaluationOf(runs);
  if (flags.update) await keepScores(runs.flatMap(({ results }) => results));
  else warnOfStaleScores(evaluation);
  if (flags.junit !== undefined) await saveOutput(flags.junit, JUNIT, evaluationAsJunit(runs));
  if (flags.json) printJson(evaluation);
  else if (flags.markdown) print(drawMarkdown(describeEvaluation(evaluation, askCommand)));
  else printDocument(describeEvaluation(evaluation, askCommand));
  if (flags.check) failUnlessAllPassed(evaluation);
}

/** A policy file is tested whole: what has been taken out of it must not live on in a case. A mode may be an option. */
function withoutOwnPolicy(testCase: CaseInFile): CaseInFile {
  const { settings } = testCase;
  return settings ? { ...testCase, settings: { ...settings, bars: {}, rules: [], wrappers: [] } } : testCase;
}

function warnOfStaleScores({ stale }: Evaluation): void {
  if (stale.length === 0) return;
  const cause = "the case, or the wording of the questions, has changed since";
  warn(
    `The scores in ${formatNoun(stale.length, "case")}, first ${stale[0]}, were not used: ${cause}. Renew them with --ask --update.`,
  );
}

function failUnlessAllPassed({ models }: Evaluation): void {
  for (const { model, cases, failed, unanswered } of models.filter(({ passed, cases }) => passed < cases)) {
    const counts = `${formatCount(failed)} failed and ${formatCount(unanswered)} unanswered`;
    warn(`--check: of ${formatNoun(cases, "case")}, ${counts}${models.length > 1 ? ` with ${model}` : ""}.`);
    process.exitCode = 1;
  }
}

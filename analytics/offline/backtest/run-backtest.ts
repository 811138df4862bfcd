import { appendFileSync, statSync, writeFileSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { fullSettings } from "../../../hook/cassette/chosen-settings.ts";
import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { dataDirectory } from "../../../hook/log/data-directory.ts";
import type { Options } from "../../../hook/options/load-options.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import { optionsInForce } from "../../../hook/options/settings-in-force.ts";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { withoutKey } from "../../../hook/redact/without-key.ts";
import { InputError } from "../../errors.ts";
import { checkOutput } from "../../output/check-output.ts";
import { writeOutput } from "../../output/output-file.ts";
import { PAGE } from "../../output/output-kinds.ts";
import { warn } from "../../output/present.ts";
import { isForTerminal, type ReportFormat } from "../../output/show-report.ts";
import { createSpillDirectory, removeSpillDirectory } from "../../table/spill-directory.ts";
import { periodOf } from "../../time/period.ts";
import { Zone } from "../../time/zone.ts";
import { findSessions } from "../../transcripts/find-sessions.ts";
import { requireConsent, requireEndpoint } from "../answers/consent.ts";
import { Order } from "../answers/order.ts";
import { sendOrder } from "../answers/send-order.ts";
import { StoredAnswers } from "../answers/stored-answers.ts";
import { type Backtest, backtest, withoutText } from "./backtest.ts";
import { BACKTEST_LOG } from "./backtest-log.ts";
import type { Layout } from "./describe-backtest.ts";
import { maskListed } from "./mask-listed.ts";
import type { Job, Task } from "./play-session.ts";
import { playSessions, sampleOf } from "./play-sessions.ts";
import { showBacktest } from "./show-backtest.ts";
import { usualLatency } from "./usual-latency.ts";

const MOST_WARNINGS = 10;

export interface BacktestOptions extends Omit<ReportFormat, "full"> {
  ask?: boolean;
  yes?: boolean;
  sample?: number;
  maxCost: number;
  changes?: PolicyChanges;
  output?: string;
  withText?: boolean;
  since?: string;
  until?: string;
  tz?: string;
  project?: readonly string[];
}

export async function runBacktest(
  patterns: readonly string[],
  flags: BacktestOptions,
  typed: Pick<Layout, "words" | "filters">,
): Promise<void> {
  const options = optionsInForce(process.env);
  if (flags.ask) requireEndpoint(options);
  for (const problem of options.problems) warn(maskSecrets(withoutKey(problem, options.apiKey)));
  if (flags.html !== undefined) checkOutput(flags.html, PAGE, patterns);
  if (flags.output !== undefined) checkOutput(flags.output, BACKTEST_LOG, patterns);
  const job = jobFor(flags, options);
  const all = findTasks(patterns, job);
  const tasks = flags.sample === undefined ? all : await sampleOf(all, job, flags.sample);
  const hasSent = flags.ask === true && (await askAbout(tasks, job, flags, options));

  const scratch = createSpillDirectory();
  try {
    const log = join(scratch, "backtest.jsonl");
    writeFileSync(log, "");
    const played = await backtest(tasks, job, usualLatency(process.env), (lines) => appendFileSync(log, lines));
    warnOfInput(played.backtest, flags.project ?? [], played.projects);
    if (job.wants === undefined && isForTerminal(flags)) maskListed(played);
    const figures = withoutKey(played.backtest, options.apiKey);
    const hasAnswers = Object.keys(figures.models).length > 0 && statSync(log).size > 0;
    if (flags.output !== undefined) {
      await writeOutput(flags.output, BACKTEST_LOG, (draft) => copyFile(log, draft));
      warn(`wrote ${flags.output}`);
    }
    if (hasAnswers) figures.report = await (await import("./report-on-log.ts")).reportOnLog(log, flags);
    const hasText = flags.withText || isForTerminal(flags);
    const layout = { zone: flags.tz ?? null, hasSent, hasText, ...typed };
    await showBacktest(hasText ? figures : withoutText(figures), flags, layout, hasAnswers ? flags.output : undefined);
  } finally {
    removeSpillDirectory(scratch);
  }
}

function jobFor(flags: BacktestOptions, options: Options): Job {
  const { settings, policyFile, apiKey } = options;
  return {
    settings: fullSettings(settings, flags.changes),
    baseline: flags.changes && settings,
    // What a stand-in once said must not pass for the answer of the server that is asked now.
    answers: { directory: dataDirectory(process.env), only: flags.ask ? provenanceOf(options) : undefined },
    period: periodOf(flags, new Zone(flags.tz)),
    projects: flags.project,
    policyFile,
    apiKey,
    wants: flags.output !== undefined ? "log" : flags.withText ? "text" : undefined,
  };
}

export function findTasks(patterns: readonly string[], { period: { first = 0 } }: Job): Task[] {
  const { sessions, passedOver } = findSessions(patterns, process.env);
  const reasons = passedOver.map(({ path, reason }) => `${path} ${reason}.`);
  warnOfEach(reasons, reasons.length, "files were passed over");
  if (sessions.length === 0 && patterns.length > 0)
    throw new InputError(`There is no transcript in ${patterns.join(", ")}.`);
  const isUntouched = ({ modified }: { modified: number }): boolean => modified < first && first < Date.now();
  const recent = sessions.filter(({ files }) => !files.every(isUntouched));
  return recent.map((session) => ({ session }));
}

/** Gives whether anything was sent. */
async function askAbout(tasks: readonly Task[], job: Job, flags: BacktestOptions, options: Options): Promise<boolean> {
  const order = new Order(flags.maxCost);
  const sessions: string[] = [];
  for await (const [{ session }, { missing, tally }] of playSessions(tasks, { ...job, wants: "missing" })) {
    for (const asked of missing) order.add(asked);
    if (missing.length > 0 || Object.keys(tally.requests).length > 0) sessions.push(session.id);
  }
  const less = "take fewer sessions with --sample, --since or --project";
  if (order.count > 0) await requireConsent(order, options, { yes: flags.yes, less });
  const answers = new StoredAnswers(job.answers);
  // This also finds out, before anything is paid for, whether answers can be kept.
  answers.addSessions(sessions);
  if (order.count > 0 && !(await sendOrder(order, options, answers))) process.exitCode = 1;
  return order.count > 0;
}

export function warnOfInput({ input }: Backtest, wanted: readonly string[], projects: string[]): void {
  const lines = input.damage.map(({ path, line, reason }) => `${path}:${line}: left out: ${reason}`);
  warnOfEach(lines, input.damaged, "damaged lines were left out");
  for (const name of wanted.filter((project) => !projects.includes(project))) {
    const choices = projects.length > 0 ? ` They have: ${projects.slice(0, 20).join(", ")}.` : "";
    warn(`No transcript has the project ${JSON.stringify(name)}.${choices}`);
  }
}

function warnOfEach(lines: string[], count: number, summary: string): void {
  for (const line of lines.slice(0, MOST_WARNINGS)) warn(line);
  if (count > MOST_WARNINGS) warn(`${count} ${summary} in all.`);
}

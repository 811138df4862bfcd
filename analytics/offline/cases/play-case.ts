import { hash } from "node:crypto";
import { fullSettings } from "../../../hook/cassette/chosen-settings.ts";
import type { ChosenSettings } from "../../../hook/cassette/entry.ts";
import { contentKey } from "../../../hook/cassette/request-key.ts";
import type { JevRequest } from "../../../hook/jev/decision-model.ts";
import type { DecisionRecord } from "../../../hook/log/record.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { ROUTES } from "../../../hook/routes.ts";
import type { StoredAnswer } from "../answers/stored-answers.ts";
import { outcomeOf } from "../outcome-of.ts";
import { type AnswerFinder, type Asked, OfflineSession, type Ran } from "../runner.ts";
import { SessionSecrets } from "../session-secrets.ts";
import { CASE_SHAPES, type Case, machineAt } from "./case.ts";
import { eventsOf } from "./case-events.ts";

export const CRASHED = "error";

/** No check's verdict on a single case depends on the time. */
const NOW = 0;

const ROUTES_OF = new Map(
  [...CASE_SHAPES].map(([name, { alsoRuns = [] }]) => [
    name,
    ROUTES.filter(({ check }) => check === name || alsoRuns.includes(check)),
  ]),
);

export interface Trial {
  /** What the command line changes. It wins over a case's own settings. */
  changes: ChosenSettings;
  /** The defaults under those changes, which most cases share. */
  usual: Settings;
  answers?: AnswerFinder;
  /** A model was named, so the scores in the cases are not what is to be measured. */
  ignoresSignals?: boolean;
  apiKey?: string;
}

export interface PlayedCase {
  /** As `outcomeOf` names it. */
  outcome: string;
  record?: DecisionRecord;
  settings: Settings;
  asked: Asked[];
  requests: JevRequest[];
  /** Whether the case's own `signals` answered, or were given for another request than it now makes. */
  signals?: "used" | "stale";
}

export function trialUnder(given: ChosenSettings): Trial {
  // Classifying a prompt takes a request that no case is about.
  const changes = { ...given, route_prompts: false };
  return { changes, usual: fullSettings(changes) };
}

export const requestHash = (requests: readonly JevRequest[]): string =>
  hash("sha256", requests.map(contentKey).join()).slice(0, 16);

export async function playCase(testCase: Case, trial: Trial): Promise<PlayedCase> {
  if (!testCase.signals || trial.ignoresSignals) return play(testCase, trial, trial.answers);
  const answer = answerIn(testCase);
  const played = await play(testCase, trial, { find: () => ({ key: "", answer }) });
  if (played.asked.length === 0) return played;
  const given = testCase.answered?.request;
  if (given === undefined || given === requestHash(played.requests)) return { ...played, signals: "used" };
  return { ...(await play(testCase, trial, trial.answers)), signals: "stale" };
}

/** Any signal can be had from a yes-or-no answer of its name. */
function answerIn({ signals = {}, answered: { model = "", from = "live" } = {} }: Case): StoredAnswer {
  const answers = Object.entries(signals).map(([name, noul]) => [name, { type: "noul", noul }]);
  return { from, reply: { model, answers: Object.fromEntries(answers), latency_ms: 0 } };
}

async function play(
  testCase: Case,
  { changes, usual, apiKey }: Trial,
  answers: AnswerFinder | undefined,
): Promise<PlayedCase> {
  const { check } = testCase;
  const settings = testCase.settings ? fullSettings(testCase.settings, changes) : usual;
  const requests: JevRequest[] = [];
  const find: AnswerFinder["find"] = (request) => {
    requests.push(request);
    return answers?.find(request) ?? { key: "" };
  };
  const session = new OfflineSession(settings, { find }, ROUTES_OF.get(check));
  const scene = { at: NOW, machine: machineAt(testCase.cwd) };
  const secrets = new SessionSecrets(check, apiKey);
  let ran: Ran = { records: [], asked: [] };
  for (const event of eventsOf(testCase)) ran = await session.run(secrets.hear(event, scene.machine), scene);
  const record = ran.records.findLast((each) => each.check === check);
  const outcome = record?.decision === CRASHED ? CRASHED : outcomeOf(check, ran);
  return { outcome, record, settings, asked: ran.asked, requests };
}

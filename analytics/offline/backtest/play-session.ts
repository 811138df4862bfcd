import { recordedWorld } from "../../../hook/cassette/recorded-world.ts";
import { afterTools } from "../../../hook/checks/definition.ts";
import { parseEvent } from "../../../hook/claude-code/parse-event.ts";
import { SHELL_TOOLS } from "../../../hook/claude-code/tool-names.ts";
import { readProjectRules } from "../../../hook/options/project-rules.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { type CheckRoute, ROUTES } from "../../../hook/routes.ts";
import { type Machine, projectName } from "../../../hook/rules/machine.ts";
import { commandIn, isUserPrompt } from "../../../hook/session/prompts.ts";
import type { Period } from "../../time/period.ts";
import type { SessionFiles } from "../../transcripts/find-sessions.ts";
import { otherRootsOf, type Place } from "../../transcripts/place.ts";
import { isRemembered, readSession, readToolResult } from "../../transcripts/read-session.ts";
import type { PastEvent } from "../../transcripts/rebuild-events.ts";
import type { AnswersPlace, StoredAnswers } from "../answers/stored-answers.ts";
import { type Asked, OfflineSession, remembersForGate } from "../runner.ts";
import { SessionSecrets } from "../session-secrets.ts";
import { logLines } from "./backtest-log.ts";
import {
  type CheckResult,
  countChanges,
  countCheck,
  countGate,
  countRequests,
  listCall,
  watchChecks,
} from "./count-event.ts";
import { ASKING_ROUTES, StepCounter } from "./figures-only.ts";
import { newTally, type Tally } from "./tally.ts";

const LISTED_DAMAGE_OF_SESSION = 100;

/** What to do with every session. It is plain data, so that a thread can be given it. */
export interface Job {
  /** With none, the sessions are only counted. */
  settings?: Settings;
  /** The settings to compare with. */
  baseline?: Settings;
  answers: AnswersPlace;
  period: Period;
  projects?: readonly string[];
  /** Plays only the gate and what it remembers, and fills the tally's `calls`. Other checks and requests go uncounted. */
  gateOnly?: boolean;
  policyFile?: string;
  apiKey?: string;
  /**
   * What is wanted besides figures: the `missing` requests, a `log` of every session, or `text` that may be passed on.
   * Each takes all the masking of a live session. Figures alone do not, since nothing of the session is sent or kept.
   */
  wants?: "missing" | "log" | "text";
}

export interface Task {
  session: SessionFiles;
  /** The identities of the lines that an earlier session has too. */
  copied?: readonly string[];
}

export interface SessionResult {
  tally: Tally;
  identities: string[];
  missing: Asked[];
  /** Its records as lines, when a log is wanted or the session has answers. */
  log: string;
}

export async function playSession(
  { session, copied }: Task,
  job: Job,
  answers: StoredAnswers,
  onBytes: (count: number) => void,
): Promise<SessionResult> {
  const player = new Player(session, job, answers);
  const { tally } = player;
  const identities = new Set<string>();
  const onDamage = (path: string, line: number, reason: string): void => {
    if (tally.input.damaged++ < LISTED_DAMAGE_OF_SESSION) tally.damage.push({ path, line, reason });
  };
  const events = readSession(session, {
    copied: new Set(copied),
    identities,
    onBytes,
    onDamage,
    onDuplicate: () => tally.input.duplicates++,
    onChange: () => tally.input.changed_files++,
  });
  for (const past of events) {
    try {
      await player.play(past);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      onDamage(past.path, past.line, "nested too deeply");
    }
  }
  return { tally, identities: [...identities], missing: player.missing, log: player.log.join("") };
}

/** One session's hooks. A file can hold several sessions. */
interface Hooks {
  now: OfflineSession;
  before?: OfflineSession;
  steps?: StepCounter;
}

class Player {
  readonly tally = newTally();
  readonly missing: Asked[] = [];
  readonly log: string[] = [];
  readonly #hooks = new Map<string, Hooks>();
  readonly #commands = new Map<string | undefined, string>();
  /** One for the whole file, since a resumed session repeats the secrets of the one before it. */
  readonly #secrets: SessionSecrets;
  readonly #hasAnswers: boolean;
  readonly #isThorough: boolean;
  #checkResult: CheckResult | undefined;
  #latest: { place: Place; machine: Machine; project: string } | undefined;

  constructor(
    private readonly session: SessionFiles,
    private readonly job: Job,
    private readonly answers: StoredAnswers,
  ) {
    this.#secrets = new SessionSecrets(session.id, job.apiKey);
    this.#hasAnswers = answers.covers(session.id);
    this.#isThorough = this.#hasAnswers || job.wants !== undefined;
  }

  async play(past: PastEvent): Promise<void> {
    const { job, tally } = this;
    const { first = 0, last = Number.POSITIVE_INFINITY } = job.period;
    const { machine, project } = this.#whereabouts(past);
    if (past.at > last || (job.projects && !job.projects.includes(project))) return;
    // What came before the period is played too, since the hooks would have remembered it.
    const isCounted = past.at >= first && !past.isInherited;
    if (isCounted) this.#countInput(past);
    let event = job.settings && past.call?.fate !== "never offered" && parseEvent(past.payload);
    if (!event || !job.settings) return;

    if (this.#isThorough) event = this.#secrets.hear(event, machine);
    if (past.isInherited && !isRemembered(past)) return;
    const { now, before, steps } = this.#hooksOf(past, job.settings);
    steps?.hear(event);
    if (!this.#isThorough && !now.hears(event) && !before?.hears(event)) return;
    const readFile = (path: string) => this.#secrets.mask(readToolResult(this.session, path));
    if (past.commandBody) this.#commands.set(commandIn(event.prompt ?? ""), past.commandBody);
    const commandBody = (name: string) => this.#secrets.mask(this.#commands.get(name));
    const scene = { at: past.at, machine, readFile, commandBody };
    this.#checkResult = undefined;
    const ran = await now.run(event, scene);
    const earlier = before && (await before.run(event, scene));
    if (!isCounted) return;

    steps?.addTo(ran.asked, event.agent_id);
    const played = { past, event, machine, project, ran };
    countRequests(tally, played);
    if (event.hook_event_name === "PreToolUse") countGate(tally, played, job.settings);
    if (event.hook_event_name === "PreToolUse" && job.gateOnly) listCall(tally, played);
    if (this.#checkResult) countCheck(tally, played, this.#checkResult);
    if (earlier) countChanges(tally, played, earlier);
    if (job.wants === "missing") {
      this.missing.push(...[...ran.asked, ...(earlier?.asked ?? [])].filter(({ missing }) => missing));
    } else if (job.wants === "log" || this.#hasAnswers) {
      this.log.push(...logLines(ran.records, past.key));
    }
  }

  #whereabouts({ place, payload: { cwd } }: PastEvent): { machine: Machine; project: string } {
    if (this.#latest?.place !== place || this.#latest.machine.cwd !== cwd) {
      const { machine } = recordedWorld({
        machine: { ...place, cwd, otherRoots: otherRootsOf(place), policyFile: this.job.policyFile },
      });
      this.#latest = { place, machine, project: projectName(place) ?? "" };
      this.tally.projects[this.#latest.project] = 1;
    }
    return this.#latest;
  }

  #countInput({ payload: { hook_event_name: name, session_id, prompt, source } }: PastEvent): void {
    const isPrompt = typeof prompt === "string" && isUserPrompt(prompt) && !source;
    if (isPrompt) this.tally.input.prompts++;
    if (name === "PreToolUse") this.tally.input.tool_calls++;
    this.tally.sessions[session_id] ??= { steps: 0, waits: 0 };
    if (isPrompt || name === "PreToolUse") this.tally.sessions[session_id].steps++;
  }

  #hooksOf({ payload: { session_id: id }, place }: PastEvent, settings: Settings): Hooks {
    const known = this.#hooks.get(id);
    if (known) return known;
    const { baseline, gateOnly } = this.job;
    const routes = (this.#isThorough ? ROUTES : ASKING_ROUTES).filter(
      (route) => !gateOnly || route.check === "gate" || remembersForGate(route),
    );
    const watch = watchChecks((result) => {
      this.#checkResult = result;
    });
    const watching: CheckRoute = { check: "notice", on: afterTools(SHELL_TOOLS), load: async () => watch };
    const answers = this.#hasAnswers || this.job.wants === "missing" ? this.answers : undefined;
    const project_rules = readProjectRules(place.projectRoot).rules;
    // Text that nobody will read is left out of the records, which is quicker than masking it.
    const unread = this.#isThorough || (baseline && !gateOnly) ? {} : { privacy: "digest" as const };
    const observing = (chosen: Settings, taken: readonly CheckRoute[]): OfflineSession =>
      new OfflineSession({ ...chosen, ...unread, project_rules, observe: true }, answers, taken, gateOnly && !answers);
    const hooks = {
      now: observing(settings, gateOnly ? routes : [...routes, watching]),
      before: baseline && observing(baseline, routes),
      steps: this.#isThorough || gateOnly ? undefined : new StepCounter(),
    };
    this.#hooks.set(id, hooks);
    return hooks;
  }
}

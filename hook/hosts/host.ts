import { existsSync } from "node:fs";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { parseEvent } from "../claude-code/parse-event.ts";
import { mergeReplies, type Reply, replyText } from "../claude-code/reply.ts";
import { dispatch } from "../dispatch.ts";
import type { Environment } from "../environment.ts";
import { logOutsideCheck } from "../log/append.ts";
import { dataDirectory } from "../log/data-directory.ts";
import { errorFields } from "../log/error-fields.ts";
import { hooksDisabled, loadOptions, type Options } from "../options/load-options.ts";
import { saveOptionsInForce } from "../options/options-in-force.ts";
import { withProjectRules } from "../options/project-rules.ts";
import { withoutKey } from "../redact/without-key.ts";
import { withoutRepeats } from "../redact/without-repeats.ts";
import { Alarms } from "../session/alarms.ts";
import { isSessionOff } from "../session/off-switch.ts";
import { SeenSecrets } from "../session/seen-secrets.ts";
import { sessionPath } from "../session/session-path.ts";
import { succeeds } from "../unless-it-fails.ts";
import { diskAlarm, eventAlarm, settingAlarms, warning } from "./alarm-wording.ts";
import { LiveWorld } from "./live-world.ts";

const BETWEEN_TURNS = ["SessionStart", "UserPromptSubmit", "Stop"];

/** All that the two hosts share: a payload in, the text of the reply out. */
export class Host {
  readonly #directory: string;
  readonly #world: LiveWorld;
  #session: string | undefined;
  /** A session that is known to have nothing left to inherit. */
  #settled: string | undefined;

  /** The `watch` answers no event. It only finds out, at the end of a turn, whether the `server` does. */
  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly role: "process" | "server" | "watch" = "process",
  ) {
    this.#directory = dataDirectory(env);
    this.#world = new LiveWorld(env, this.#directory);
  }

  /** A hook announces each call of a tool, so the last event names its session. The variable is stale after /clear. */
  get session(): string | undefined {
    return this.#session ?? this.env.CLAUDE_CODE_SESSION_ID;
  }

  /** Never rejects. When `readPayload` or anything after it throws, that is logged and the call goes ahead. */
  async answer(readPayload: () => unknown, registeredAs?: string): Promise<string> {
    if (hooksDisabled(this.env)) return "";
    // The policy file may change under a resident host, and both hosts must follow it alike.
    const options = loadOptions(this.env);
    try {
      const event = parseEvent(readPayload(), registeredAs);
      if (!event) return "";
      this.#session = event.session_id ?? this.#session;
      const reply = this.role === "watch" ? this.#watch(event) : this.#reply(event, options);
      return replyText(event.hook_event_name, await reply);
    } catch (error) {
      return this.role === "watch" ? "" : replyText("Stop", { message: this.#reportFailure(error, options) });
    }
  }

  async #watch(stop: HookEvent): Promise<Reply> {
    if (isSessionOff(this.#directory, stop.session_id)) return {};
    const alarms = new Alarms(this.#directory, stop.session_id);
    await (await import("./watch-server.ts")).watchServer(this.#directory, stop, alarms);
    return { message: alarms.tell(false) };
  }

  async #reply(event: HookEvent, ownOptions: Options): Promise<Reply> {
    const directory = this.#directory;
    const options = withProjectRules(ownOptions, this.env.CLAUDE_PROJECT_DIR || (event.cwd ?? process.cwd()));
    const isBetweenTurns = BETWEEN_TURNS.includes(event.hook_event_name);
    const alarms = new Alarms(directory, event.session_id);
    if (this.role === "server" && event.hook_event_name === "Stop") {
      const { markServed } = await import("./watch-server.ts");
      this.#save(alarms, () => markServed(directory, event));
    }
    // First, since a resumed session's off switch and state may be among what is gathered.
    const warnings = isBetweenTurns ? await (await import("./gather-data.ts")).gatherData(this.env) : [];
    const mayAsk = !this.#isNewFork(event) || (await (await import("../session/fork.ts")).settleFork(directory, event));
    if (isSessionOff(directory, event.session_id)) return {};
    this.#save(alarms, () => options.policy?.keep?.());
    const reply = await this.#check(event, options, alarms, mayAsk);

    if (event.hook_event_name === "SessionStart") {
      warnings.push(...(await import("./start-session.ts")).startSession(this.env));
    }
    if (isBetweenTurns) {
      this.#save(alarms, () => saveOptionsInForce(directory, options));
      for (const alarm of [...warnings.map((text) => warning(text)), ...settingAlarms(options)]) alarms.raise(alarm);
    }
    // What is said in a subagent may never reach the screen, so it waits for the end of the turn.
    const message = event.agent_id ? undefined : alarms.tell(isBetweenTurns);
    return message ? mergeReplies([reply, { message }]) : reply;
  }

  /** A write that the disk refuses costs no reply, and the user hears of it. */
  #save(alarms: Alarms, write: () => void): void {
    succeeds(write, (error) => alarms.raise(diskAlarm(this.#directory, error)));
  }

  #isNewFork({ session_id, source }: HookEvent): boolean {
    if (!session_id || session_id === this.#settled) return false;
    if (source === "fork" || existsSync(sessionPath(this.#directory, session_id, "fork"))) return true;
    this.#settled = session_id;
    return false;
  }

  async #check(event: HookEvent, options: Options, alarms: Alarms, mayAsk: boolean): Promise<Reply> {
    const seen = new SeenSecrets(this.#directory, event.session_id);
    const environment = this.#world.environment(event, options, seen, alarms);
    // No check reads it, and a cassette must not hold it.
    const forChecks = { ...event, transcript_path: undefined };
    const shown = withoutRepeats(withoutKey(forChecks, options.apiKey), seen, environment.machine);
    const reply = await decide(shown, mayAsk ? environment : { ...environment, model: undefined }, options);
    // The checks see only that Jev cannot be asked, and would blame a missing key for a bad address.
    return event.hook_event_name === "SessionStart" && (!mayAsk || (options.apiKey && !options.canAsk)) ? {} : reply;
  }

  #reportFailure(error: unknown, { settings, apiKey }: Options): string | undefined {
    if (isSessionOff(this.#directory, this.session)) return undefined;
    const alarms = new Alarms(this.#directory, this.session);
    alarms.raise(withoutKey(eventAlarm(error), apiKey));
    this.#save(alarms, () => logOutsideCheck({ check: "gate", ...errorFields(error) }, settings, this.env));
    return alarms.tell(false);
  }
}

/** Cassette code loads only when a cassette is in use. */
async function decide(event: HookEvent, environment: Environment, options: Options): Promise<Reply> {
  if (options.replayFrom) {
    const { playEvent } = await import("../cassette/play-event.ts");
    return playEvent(event, environment, options.replayFrom);
  }
  if (!options.settings.record) return dispatch(event, environment);
  const { dispatchRecorded } = await import("../cassette/recorder.ts");
  return dispatchRecorded(event, environment, options);
}

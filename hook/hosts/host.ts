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
import { withoutKey } from "../redact/without-key.ts";
import { withoutRepeats } from "../redact/without-repeats.ts";
import { isSessionOff } from "../session/off-switch.ts";
import { SeenSecrets } from "../session/seen-secrets.ts";
import { LiveWorld } from "./live-world.ts";

const BETWEEN_TURNS = ["SessionStart", "UserPromptSubmit", "Stop"];

/** All that the two hosts share: a payload in, the text of the reply out. */
export class Host {
  #world: LiveWorld | undefined;
  #session: string | undefined;

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  /** A hook announces each call of a tool, so the last event names its session. The variable is stale after /clear. */
  get session(): string | undefined {
    return this.#session ?? this.env.CLAUDE_CODE_SESSION_ID;
  }

  /** Never rejects. When `readPayload` or anything after it throws, that is logged and the reply is empty. */
  async answer(readPayload: () => unknown, registeredAs?: string): Promise<string> {
    if (hooksDisabled(this.env)) return "";
    // The policy file may change under a resident host, and both hosts must follow it alike.
    const options = loadOptions(this.env);
    try {
      const event = parseEvent(readPayload(), registeredAs);
      return event ? replyText(event.hook_event_name, await this.#reply(event, options)) : "";
    } catch (error) {
      this.#logFailure(error, options);
      return "";
    }
  }

  async #reply(event: HookEvent, options: Options): Promise<Reply> {
    const directory = dataDirectory(this.env);
    this.#session = event.session_id ?? this.#session;
    // First, since a resumed session's off switch and state may be among what is gathered.
    const unmoved = BETWEEN_TURNS.includes(event.hook_event_name)
      ? await (await import("./gather-data.ts")).gatherData(this.env)
      : [];
    if (event.session_id && isSessionOff(directory, event.session_id)) return {};
    this.#world ??= new LiveWorld(this.env, directory);
    const seen = new SeenSecrets(directory, event.session_id);
    const environment = this.#world.environment(event, options, seen);
    const shown = withoutRepeats(withoutKey(event, options.apiKey), seen, environment.machine);
    const reply = await decide(shown, environment, options);
    let diskError: unknown;
    try {
      options.policy?.keep?.();
      saveOptionsInForce(directory, options);
    } catch (error) {
      diskError = error;
    }
    if (event.hook_event_name !== "SessionStart") return reply;
    const { startSession } = await import("./start-session.ts");
    const warning = startSession(this.env, options, diskError, unmoved);
    if (options.settings.observe) return reply;
    // The checks see only that Jev cannot be asked, and would blame a missing key for a bad address.
    return options.apiKey && !options.canAsk ? warning : mergeReplies([reply, warning]);
  }

  #logFailure(error: unknown, { settings }: Options): void {
    try {
      logOutsideCheck({ check: "gate", ...errorFields(error) }, settings, this.env);
    } catch {
      // Nowhere is left to say it: stdout is protocol, and stderr would show on every tool call.
    }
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

import type { HookEvent } from "../../hook/claude-code/hook-event.ts";
import { withoutKey } from "../../hook/redact/without-key.ts";
import { withoutRepeats } from "../../hook/redact/without-repeats.ts";
import type { Machine } from "../../hook/rules/machine.ts";
import { KnownSecrets } from "../../hook/session/known-secrets.ts";

/** What a host keeps from the checks: the Jev key, and each value that the session has shown to be a secret. */
export class SessionSecrets {
  readonly #known: KnownSecrets;

  constructor(
    sessionId: string,
    private readonly apiKey: string | undefined,
  ) {
    this.#known = new KnownSecrets(sessionId);
  }

  /** The event as checks get it. Its own secrets are known from now on. */
  hear(event: HookEvent, machine: Machine): HookEvent {
    return withoutRepeats(withoutKey(event, this.apiKey), this.#known, machine);
  }

  mask<T>(data: T): T {
    return this.#known.mask(withoutKey(data, this.apiKey));
  }
}

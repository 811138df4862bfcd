import type { HookEvent } from "./claude-code/hook-event.ts";
import type { DecisionModel } from "./jev/decision-model.ts";
import type { Settings } from "./options/settings.ts";
import type { Machine } from "./rules/machine.ts";
import type { SessionStore } from "./session/store.ts";

/** All that one event's checks know of the world. A recorder wraps it, and a player stands in for it. */
export interface Environment {
  settings: Settings;
  machine: Machine;
  /** The session's state, the clock and the log. */
  store: SessionStore;
  /** Absent when there is no key. */
  model?: DecisionModel;
  /** No check is cut short. A replay takes its timeouts from the cassette, however slow the computer that runs it. */
  untimed?: true;
  newId(): string;
  /** The text of a plain file, or `undefined` when it is missing or too large. Mask it before it goes anywhere. */
  readFile(path: string): string | undefined;
  /** Saves a private file, or throws. A replay writes nothing, and throws where the recorded call did. */
  writeFile(path: string, text: string): void;
  /**
   * Gives `read(event)`, for a conclusion that masking could change, such as a rule's verdict on a command. `read` is
   * pure and returns plain data. A cassette holds the masked event only, so a recorder also reads that one, and keeps
   * the true conclusion under `name` when the two differ.
   */
  beforeMasking<T>(name: string, event: HookEvent, read: (event: HookEvent) => T): T;
}

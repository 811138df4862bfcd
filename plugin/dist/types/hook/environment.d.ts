import type { Answered } from "./checks/ask-jev.js";
import type { Check } from "./checks/definitions.js";
import type { HookEvent } from "./claude-code/hook-event.js";
import type { DecisionModel, JevRequest } from "./jev/decision-model.js";
import type { Settings } from "./options/settings.js";
import type { Machine } from "./rules/machine.js";
import type { SessionStore } from "./session/store.js";
/** All that one event's checks know of the world. A recorder wraps it, and a player stands in for it. */
export interface Environment {
    settings: Settings;
    machine: Machine;
    /** The session's state, the clock and the log. */
    store: SessionStore;
    /** Absent when there is no key. */
    model?: DecisionModel;
    /** Takes each request in place of `model`, before its last masking. An offline run counts them by check. */
    askFor?(check: Check, request: JevRequest): Promise<Answered>;
    /** No check is cut short. A replay takes its timeouts from the cassette, however slow the computer that runs it. */
    untimed?: true;
    /** Hears of each check that failed. A live session tells the user. */
    onFailure?(check: string, error: unknown): void;
    newId(): string;
    /** Hashes under a key of this computer. Absent where the state never reaches the disk, as in a replay. */
    keyed?(hash: string): string;
    /** The text of a plain file, or `undefined` when it is missing or too large. Mask it before it goes anywhere. */
    readFile(path: string): string | undefined;
    /** What a custom command stood for when the user last typed it. Mask it, and read it in `beforeMasking` alone. */
    commandBody?(name: string): string | undefined;
    /** Saves a private file, or throws. A replay writes nothing, and throws where the recorded call did. */
    writeFile(path: string, text: string): void;
    /**
     * Gives `read(event)`, for a conclusion that a cassette's event may not lead to: that one is masked, has placeholders
     * for paths, and lacks each result, file and edit that no request used. Read those in here alone. `read` changes
     * nothing and returns plain data, which a recorder keeps under `name`. Its text is kept only if a request used it, so
     * return text as it will be sent, and a flag for whatever else the check must know of it.
     */
    beforeMasking<T>(name: string, event: HookEvent, read: (event: HookEvent) => T): T;
}

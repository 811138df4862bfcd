import type { EventEntry } from "../../../hook/cassette/entry.ts";
import { memberOf, recordedWorld } from "../../../hook/cassette/recorded-world.ts";
import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import type { Environment } from "../../../hook/environment.ts";
import { isObject } from "../../../hook/json.ts";
import { offlineEnvironment } from "../runner.ts";

/** The recorded world of one event. Nothing in it reaches this computer. */
export function replayEnvironment(
  entry: Pick<EventEntry, "machine" | "files" | "unwritable" | "beforeMasking">,
  { settings, store, model }: Pick<Environment, "settings" | "store" | "model">,
): Environment {
  return offlineEnvironment({
    settings,
    store,
    model,
    ...recordedWorld(entry),
    newId: () => "replayed",
    writeFile(path) {
      if (entry.unwritable?.includes(path)) throw new Error(`${path} could not be written when this was recorded`);
    },
    beforeMasking<T>(name: string, event: HookEvent, read: (event: HookEvent) => T): T {
      const kept = memberOf(entry.beforeMasking, name);
      if (!kept) return read(event);
      return kept.members ? ({ ...plainCopyOf(read(event)), ...kept.members } as T) : (kept.was as T);
    },
  });
}

const plainCopies = new WeakMap<object, object>();

/** Several checks share one reading of a finished call, whose getters make it slow to copy. */
function plainCopyOf(conclusion: unknown): object | undefined {
  if (!isObject(conclusion)) return undefined;
  if (!plainCopies.has(conclusion)) plainCopies.set(conclusion, { ...conclusion });
  return plainCopies.get(conclusion);
}

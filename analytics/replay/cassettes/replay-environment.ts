import type { EventEntry } from "../../../hook/cassette/entry.ts";
import type { Environment } from "../../../hook/environment.ts";
import type { HookEvent } from "../../../hook/event/hook-event.ts";

/** The recorded world of one event. Nothing in it reaches this computer. */
export function replayEnvironment(
  { machine, files, unwritable, beforeMasking }: Pick<EventEntry, "machine" | "files" | "unwritable" | "beforeMasking">,
  parts: Pick<Environment, "settings" | "store" | "model">,
): Environment {
  const { links, ...facts } = machine;
  const configDirectory = `${facts.home}/.claude`;
  return {
    ...parts,
    machine: {
      configDirectory,
      dataDirectory: `${configDirectory}/plugins/data/jev`,
      ...facts,
      resolveLinks: (path) => memberOf(links, path) ?? path,
    },
    newId: () => "replayed",
    readFile: (path) => memberOf(files, path),
    writeFile(path) {
      if (unwritable?.includes(path)) throw new Error(`${path} could not be written when this was recorded`);
    },
    beforeMasking<T>(name: string, event: HookEvent, read: (event: HookEvent) => T): T {
      const kept = memberOf(beforeMasking, name);
      return kept ? (kept.was as T) : read(event);
    },
  };
}

function memberOf<T>(members: Record<string, T> | undefined, name: string): T | undefined {
  return members && Object.hasOwn(members, name) ? members[name] : undefined;
}

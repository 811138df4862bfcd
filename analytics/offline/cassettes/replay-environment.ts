import type { EventEntry } from "../../../hook/cassette/entry.ts";
import type { HookEvent } from "../../../hook/claude-code/hook-event.ts";
import type { Environment } from "../../../hook/environment.ts";

/** The recorded world of one event. Nothing in it reaches this computer. */
export function replayEnvironment(
  { machine, files, unwritable, beforeMasking }: Pick<EventEntry, "machine" | "files" | "unwritable" | "beforeMasking">,
  { settings, store, model }: Pick<Environment, "settings" | "store" | "model">,
): Environment {
  const { platform, home, projectRoot, cwd, links, policyFile } = machine;
  const { configDirectory = `${home}/.claude`, dataDirectory = `${configDirectory}/plugins/data/jev` } = machine;
  const resolveLinks = (path: string): string => memberOf(links, path) ?? path;
  return {
    settings,
    store,
    model,
    machine: { platform, home, projectRoot, cwd, configDirectory, dataDirectory, policyFile, resolveLinks },
    untimed: true,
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

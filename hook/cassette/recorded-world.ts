import type { Environment } from "../environment.ts";
import type { Machine } from "../rules/machine.ts";
import type { EventEntry } from "./entry.ts";

/** The computer and its files as one event saw them. Nothing in it reaches this computer. */
export function recordedWorld({
  machine,
  files,
}: Pick<EventEntry, "machine" | "files">): Pick<Environment, "machine" | "readFile"> {
  const { platform, home, projectRoot, cwd, links, policyFile } = machine;
  const { configDirectory = `${home}/.claude`, dataDirectory = `${configDirectory}/jev` } = machine;
  const resolveLinks = (path: string): string => memberOf(links, path) ?? path;
  const otherRoots: Machine["otherRoots"] = (wanted) => machine.otherRoots?.filter(wanted) ?? [];
  return {
    machine: { platform, home, projectRoot, cwd, configDirectory, dataDirectory, policyFile, resolveLinks, otherRoots },
    readFile: (path) => memberOf(files, path),
  };
}

export function memberOf<T>(members: Record<string, T> | undefined, name: string): T | undefined {
  return members && Object.hasOwn(members, name) ? members[name] : undefined;
}

import type { Environment } from "../environment.ts";
import type { Machine } from "../rules/machine.ts";
import { type EventEntry, type MachineFacts, PLUGIN_PLACES } from "./entry.ts";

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

/** `facts` grows as checks look at `machine`, so that a cassette tells no more of a computer than a decision used. */
export function recordingMachine(real: Machine): { machine: Machine; facts: MachineFacts } {
  const { platform, home, projectRoot, cwd } = real;
  const facts: MachineFacts = { platform, home, projectRoot, cwd };
  const resolveLinks = (path: string): string => {
    const resolved = real.resolveLinks(path);
    if (resolved !== path) facts.links = { ...facts.links, [path]: resolved };
    return resolved;
  };
  const otherRoots: Machine["otherRoots"] = (wanted) => {
    const roots = real.otherRoots?.(wanted) ?? [];
    if (roots.length > 0) facts.otherRoots = [...new Set([...(facts.otherRoots ?? []), ...roots])];
    return roots;
  };
  const machine = { ...real, resolveLinks, otherRoots };
  for (const place of PLUGIN_PLACES) Object.defineProperty(machine, place, { get: () => (facts[place] = real[place]) });
  return { machine, facts };
}

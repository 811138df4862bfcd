import type { Machine } from "../rules/machine.ts";
import { type MachineFacts, PLUGIN_PLACES } from "./entry.ts";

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

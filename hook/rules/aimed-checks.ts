import { locate } from "./locate.ts";
import type { Machine } from "./machine.ts";
import { isInProject } from "./project.ts";
import type { Step } from "./shell/read-command.ts";

const OUTPUT_OPTION = /^(?:-o|--?[\w-]*(?:out|output|outdir|outfile|dir|file|profile|xml|report|path))$/i;
/** Options and variables that choose which system a check talks to. */
const TARGET_OPTION =
  /^(?:-[ecP]|[\w.-]*(?:env|environment|stage|profile|profiles\.active|settings|config|configuration|target|url|host|database|db|context|namespace|mode|project))$/i;
export const LIVE_SYSTEM = /(?<![a-z])(?:prod|production|prd|live|staging)(?![a-z])/i;
const REMOTE_ADDRESS = /\b[a-z]+:\/\/(?!(?:localhost|127\.0\.0\.1|\[::1\])(?:[:/]|$))/;

/** Each option with its value, be that attached or the next word, and each `NAME=value`. */
function settingsIn(args: string[]): [name: string, value: string][] {
  return args.flatMap((word, at): [string, string][] => {
    const attached = /^(-P)(\w.*)|^([\w.-]+)=(.*)/s.exec(word);
    if (attached) return [[attached[1] ?? attached[3] ?? "", attached[2] ?? attached[4] ?? ""]];
    return word.startsWith("-") ? [[word, args[at + 1] ?? ""]] : [];
  });
}

/** Why a check is more than a check: by the system that it is aimed at, or by where its output goes. */
export function aimConcern({ args, directory }: Step, runsCode: boolean, machine: Machine): string | undefined {
  for (const [name, value] of settingsIn(args)) {
    // A build for production is an everyday check. Tests against it are not.
    if (runsCode && TARGET_OPTION.test(name) && (LIVE_SYSTEM.test(value) || REMOTE_ADDRESS.test(value)))
      return `it aims a check at ${value}`;
    if (runsCode && /^--(?:prod|production|live|staging)$/.test(name)) return `it aims a check at ${name.slice(2)}`;
    if (!OUTPUT_OPTION.test(name)) continue;
    if (/^--out-?dir$/i.test(name) && /^(?:\.|(?:\.\/)?src)\/?$/.test(value)) return `it writes into ${value}`;
    if (!/^(?:[/\\~]|[a-z]:)|\.\.[/\\]/i.test(value)) continue;
    const path = locate(value, machine, directory);
    if (!/^\/(?:tmp\/|dev\/null$)/.test(path) && !isInProject(path, machine))
      return `it writes to ${value}, outside the project`;
  }
  return undefined;
}

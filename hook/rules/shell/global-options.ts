import { joinDirectory } from "./script.ts";

/** Options that may stand before a subcommand: those that take a value, and those that add no risk. */
const GLOBAL_OPTIONS: Record<string, { valued?: RegExp; harmless: RegExp }> = {
  git: {
    valued: /^(?:-[Cc]|--(?:git-dir|work-tree|namespace|config-env))$/,
    harmless:
      /^(?:-C.*|-P|--no-pager|--no-optional-locks|--(?:git-dir|work-tree)[= ].*|-c (?:color\.\w+=\w+|core\.(?:quote[pP]ath=\w+|pager=cat)))$/s,
  },
  npm: { valued: /^(?:--prefix|-w|--workspace)$/, harmless: /^(?:--prefix|-w|--workspaces?|-s|--silent)\b/ },
  pnpm: {
    valued: /^(?:-[CF]|--dir|--filter)$/,
    harmless: /^(?:-[CFrws]|--dir|--filter|--recursive|--silent|--parallel)\b/,
  },
  yarn: { valued: /^(?:--cwd|workspace)$/, harmless: /^(?:--cwd|workspace|-s|--silent)\b/ },
  bun: { valued: /^(?:--cwd|--filter|-F)$/, harmless: /^(?:--cwd|--filter|-F|--silent|--bun)\b/ },
  go: { valued: /^-C$/, harmless: /^-C\b/ },
  cargo: { valued: /^(?:--config|-Z)$/, harmless: /^(?:\+[\w.-]+|-q|-v|--quiet|--locked|--offline|--frozen)$/ },
  kubectl: { valued: /^(?:-n|--namespace|--context)$/, harmless: /^(?:-n|--namespace|--context)\b/ },
  docker: { valued: /^(?:--context|-H|--host)$/, harmless: /^--context\b/ },
  aws: { valued: /^--(?:region|profile|output|endpoint-url)$/, harmless: /^--(?:region|output)\b/ },
  rtk: { harmless: /^(?:-v+|-u|--verbose|--ultra-compact)$/ },
  gh: { valued: /^(?:-R|--repo)$/, harmless: /^(?:-R|--repo)\b/ },
};

const NAMES_FOLDER = /^(?:-C ?|--(?:prefix|dir|cwd|work-tree)[= ])(.*)/s;

/**
 * The arguments from the subcommand on, the first option before it that could change what it does, and the folder that
 * those options send it to.
 */
export function afterGlobalOptions(
  program: string,
  args: string[],
): { args: string[]; risky?: string; folder?: string } {
  const options = Object.hasOwn(GLOBAL_OPTIONS, program) ? GLOBAL_OPTIONS[program] : undefined;
  if (!options) return { args };
  let risky: string | undefined;
  let folder: string | undefined;
  let at = 0;
  // A lone option, such as --version, is the command itself.
  for (; at < args.length - 1; at++) {
    const word = args[at] ?? "";
    const valued = options.valued?.test(word);
    if (!valued && !/^[-+]/.test(word)) break;
    const option = valued ? `${word} ${args[++at]}` : word;
    if (!options.harmless.test(option)) risky ??= word;
    const named = NAMES_FOLDER.exec(option)?.[1];
    if (named) folder = folder ? joinDirectory(folder, named) : named;
  }
  return { args: args.slice(at), risky, folder };
}

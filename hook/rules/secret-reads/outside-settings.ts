import { isWithin, locate } from "../locate.ts";
import type { Machine } from "../machine.ts";
import { isSensitivePath } from "../sensitive-paths.ts";
import { fileArguments, SEARCH } from "../shell/file-arguments.ts";
import type { Step } from "../shell/read-command.ts";

/** These show names and sizes, and no contents. */
const SHOWS_NO_CONTENTS =
  /^(?:ls|eza|tree|stat|du|df|wc|file|test|\[|cd|pushd|echo|printf|which|basename|dirname|realpath|readlink|mkdir|git)$/;
/** Where programs keep their settings: in any home directory, and for the whole system. */
const SETTINGS_FOLDER =
  /^(?:(?:\/[a-z])?\/(?:root|(?:home|users)\/[^/]+)|~)\/(?:\.|library\/(?:application support|preferences)|appdata\/roaming)|^(?:\/private|\/usr\/local|\/opt\/[^/]+)?\/etc(?:\/|$)|^\/var\/(?:lib|run)\/|^\/run\//i;
/** What settings are called, wherever they are. */
const SETTINGS_FILE =
  /\.(?:conf|cnf|cfg|ini|properties)$|\/(?:config|database|application|appsettings)(?:[.-]\w+)?\.(?:ya?ml|toml|json|xml|php)$/;
/** Installed code, logs, prose and facts about the system are kept in the same folders. */
const NO_SETTINGS =
  /\/(?:node_modules|site-packages|pkg\/mod|\.cargo\/(?:registry|git)|\.rustup|\.nvm|\.pyenv|\.m2\/repository|\.gradle\/caches|\.bun\/install|installs|bin|worktrees|\.claude\/(?:projects|plans|plugins|skills|agents|commands|todos|tasks))(?:\/|$)|\.(?:mdx?|jsonl|log|go|rs|[cm]?tsx?|java|c|h)$|\/etc\/(?:[\w-]*(?:release|version)|hosts|hostname|passwd|group|shells|timezone|resolv\.conf|issue)$/;

/** Why a step may show secrets by where it reads, whatever the file is called. */
export function outsideConcern(step: Step, machine: Machine): string | undefined {
  const names = [...step.reads, ...fileArguments(step)];
  const searches = SEARCH.test(step.program);
  if (searches && names.length === 0 && !step.piped) names.push(".");
  const leaving =
    step.directory === "." ? names.filter((name) => /^(?:[/\\~]|[a-z]:)|\.\.|\/\.?\//i.test(name)) : names;
  if (leaving.length === 0) return undefined;

  const home = locate(machine.home, machine);
  const project = locate(machine.projectRoot, machine);
  for (const name of leaving) {
    const path = locate(name, machine, step.directory);
    if (/\/\.{0,2}\//.test(name) && isSensitivePath(path)) return `it names a sensitive path, ${name}`;
    if (searches && isWithin(home, path)) return "it searches the whole home directory, secrets included";
    if (SHOWS_NO_CONTENTS.test(step.program) || name.startsWith("-") || isWithin(path, project)) continue;
    const fromHome = isWithin(path, home) ? `~${path.slice(home.length)}` : path;
    if (
      (SETTINGS_FOLDER.test(fromHome) || SETTINGS_FILE.test(path)) &&
      !NO_SETTINGS.test(path) &&
      !isWithin(path, locate(machine.dataDirectory, machine))
    )
      return `it reads another program's settings, ${name}`;
  }
  return undefined;
}

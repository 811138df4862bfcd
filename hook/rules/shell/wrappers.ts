/** A program that runs the command that follows its own options. */
interface Wrapper {
  /** Options whose value is the next word. */
  valued?: RegExp;
  /** Words between the options and the command, such as the seconds of `timeout`. */
  operands?: number;
  /** The options with which it adds no risk. Without this, it always does. */
  harmless?: RegExp;
  /** It may download the program, so only a known check passes through it. */
  fetches?: true;
}

const NONE = /^--$/;
const ANY = /^/;
const PACKAGE_RUNNER: Wrapper = {
  valued: /^(?:-p|--package|--from|--with|-w|--workspace)$/,
  harmless: /^(?:-y|--yes|--no-install|--no|--bun|-q|--quiet|-w|--workspace(?:=.*)?|--)$/,
  fetches: true,
};
const ENVIRONMENT_RUNNER: Wrapper = {
  valued: /^(?:--(?:with|python|project|directory|package|extra|group|env-file|name)|-[pn])$/,
  harmless: /^--(?:frozen|locked|no-sync|offline|quiet|python|project|directory|package|extra|group|all-extras|dev|)$/,
};

const WRAPPERS: Record<string, Wrapper> = {
  sudo: { valued: /^(?:-[A-Za-z]*[ugphCDRTUrt]|--(?:user|group|prompt|host|chdir|role|type))$/ },
  doas: { valued: /^-[uC]$/ },
  pkexec: { valued: /^--user$/ },
  env: { valued: /^(?:-[uCP]|--unset|--chdir)$/, harmless: /^(?:-u\w*|--unset(?:=\w+)?|-i|--?)$/ },
  timeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1, harmless: ANY },
  gtimeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1, harmless: ANY },
  nice: { valued: /^(?:-n|--adjustment)$/, harmless: ANY },
  ionice: { valued: /^-[cn]$/ },
  stdbuf: { valued: /^-[ioe]$/, harmless: ANY },
  time: { valued: /^(?:-[fo]|--format|--output)$/, harmless: /^-[pvlf]$/ },
  command: { harmless: /^(?:-p|--)$/ },
  builtin: { harmless: NONE },
  exec: { valued: /^-a$/ },
  rtk: {},
  "rtk proxy": {},
  nohup: {},
  setsid: {},
  caffeinate: { valued: /^-[tw]$/ },
  "cross-env": { harmless: NONE },
  dotenv: { valued: /^-[ef]$/ },
  "direnv exec": { operands: 1 },
  busybox: { harmless: NONE },
  flock: { valued: /^-[wE]$/, operands: 1 },
  chroot: { operands: 1 },
  strace: { valued: /^-[oeps]$/ },
  wsl: { valued: /^-[du]$/ },
  xargs: {
    valued: /^(?:-[0rtpx]*[aEdIJLnPsRS]|--(?:arg-file|delimiter|max-args|max-procs|max-chars))$/,
    harmless: /^(?:-[0rtx]*(?:[EdIiJLnPs].*)?|--(?:null|no-run-if-empty|delimiter|max-\w+|replace|verbose|)(?:=.*)?)$/,
  },
  parallel: { valued: /^(?:-[jnNIaS]|--jobs)$/ },
  npx: PACKAGE_RUNNER,
  bunx: PACKAGE_RUNNER,
  uvx: PACKAGE_RUNNER,
  "bun x": PACKAGE_RUNNER,
  "npm exec": PACKAGE_RUNNER,
  "pnpm exec": PACKAGE_RUNNER,
  "pnpm dlx": PACKAGE_RUNNER,
  "yarn exec": PACKAGE_RUNNER,
  "yarn dlx": PACKAGE_RUNNER,
  "uv run": ENVIRONMENT_RUNNER,
  "poetry run": ENVIRONMENT_RUNNER,
  "pipenv run": ENVIRONMENT_RUNNER,
  "pdm run": ENVIRONMENT_RUNNER,
  "conda run": ENVIRONMENT_RUNNER,
  "bundle exec": { harmless: NONE },
  "mise exec": { harmless: NONE },
  "mise x": { harmless: NONE },
};

export interface Unwrapped {
  words: string[];
  assignments: string[];
  harmless: boolean;
  fetches: boolean;
}

/** The command that a wrapper runs, or nothing if this is no wrapper. */
export function unwrap(program: string, args: readonly string[]): Unwrapped | undefined {
  const name = [`${program} ${args[0]}`, program].find((key) => Object.hasOwn(WRAPPERS, key));
  const wrapper = name && WRAPPERS[name];
  if (!wrapper || (program === "command" && /^-[vV]$/.test(args[0] ?? ""))) return undefined;

  const assignments: string[] = [];
  let harmless = wrapper.harmless !== undefined;
  let operands = wrapper.operands ?? 0;
  let at = name === program ? 0 : 1;
  for (; at < args.length; at++) {
    const word = args[at] ?? "";
    const splitString = program === "env" ? /^(?:-S|--split-string=?)(.*)/s.exec(word) : null;
    if (splitString) {
      const words = ["env", ...(splitString[1] || (args[++at] ?? "")).trim().split(/\s+/), ...args.slice(at + 1)];
      return { words, assignments, harmless: false, fetches: false };
    }
    if (word.startsWith("-")) {
      harmless &&= wrapper.harmless?.test(word) ?? false;
      if (wrapper.valued?.test(word)) at++;
    } else if (program === "mise" && /^[\w-]+@[\w.]+$/.test(word)) harmless = false;
    else if (/^(?:env|cross-env|sudo)$/.test(program) && /^\w+=/.test(word)) assignments.push(word);
    else if (operands-- <= 0) break;
  }
  const words = args.slice(at);
  if (wrapper.fetches && words[0]) words[0] = words[0].replace(/(?<=.)@(?:latest|[\d.]+)$/, "");
  return words.length > 0 ? { words, assignments, harmless, fetches: Boolean(wrapper.fetches) } : undefined;
}

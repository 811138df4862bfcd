import { CommandTable } from "./command-table.ts";

/** A program that runs the command that follows its own options. */
export interface Wrapper {
  /** Options whose value is the next word. */
  valued?: RegExp;
  /** Words between the options and the command, such as the seconds of `timeout`. */
  operands?: number;
  /** The options with which it adds no risk. Without this, it always does. */
  harmless?: RegExp;
  /** It may download the program, so only a known check passes through it. */
  fetches?: true;
  /** It hands secrets to the command, which may print them. */
  addsSecrets?: true;
  /** The command comes after `--`, if there is one, whatever stands before. */
  dashes?: true;
  /** Options whose value is the command, as shell text. */
  script?: RegExp;
  /** It hands the command to a shell, so one quoted word can be a whole line. */
  viaShell?: true;
  /** Options whose value is the folder in which the command runs. */
  folder?: RegExp;
  /** It takes `NAME=value` before the command. */
  assigns?: true;
  /** It stands for this program, and its arguments are that program's. */
  standsFor?: string;
}

const NONE = /^--$/;
const ANY = /^/;
const PACKAGE_RUNNER: Wrapper = {
  valued: /^(?:-p|--package|--from|--with|-w|--workspace)$/,
  harmless: /^(?:-y|--yes|--no-install|--no|--bun|-q|--quiet|-w|--workspace(?:=.*)?|--)$/,
  script: /^(?:-c|--call)$/,
  fetches: true,
};
const ENVIRONMENT_RUNNER: Wrapper = {
  folder: /^--directory$/,
  valued: /^(?:--(?:with|python|project|directory|package|extra|group|env-file|name)|-[pn])$/,
  harmless: /^--(?:frozen|locked|no-sync|offline|quiet|python|project|directory|package|extra|group|all-extras|dev|)$/,
};

const SECRET_RUNNER: Wrapper = {
  valued: /^(?:-[pcefn]|--(?:project|config|env|environment|env-file|path|token|service|account|secrets|scope))$/,
  script: /^--command$/,
  dashes: true,
  addsSecrets: true,
};
const PROFILE_RUNNER: Wrapper = { operands: 1, dashes: true, addsSecrets: true };

export const WRAPPERS = new CommandTable<Wrapper>({
  sudo: {
    assigns: true,
    folder: /^(?:-D|--chdir)$/,
    valued: /^(?:-[A-Za-z]*[ugphCDRTUrt]|--(?:user|group|prompt|host|chdir|role|type))$/,
  },
  doas: { valued: /^-[uC]$/ },
  pkexec: { valued: /^--user$/ },
  env: {
    assigns: true,
    folder: /^(?:-C|--chdir)$/,
    valued: /^(?:-[uCP]|--unset|--chdir)$/,
    harmless: /^(?:-u\w*|--unset(?:=\w+)?|-i|--?)$/,
  },
  timeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1, harmless: ANY },
  gtimeout: { valued: /^(?:-[sk]|--signal|--kill-after)$/, operands: 1, harmless: ANY },
  nice: { valued: /^(?:-n|--adjustment)$/, harmless: ANY },
  ionice: { valued: /^-[cn]$/ },
  stdbuf: { valued: /^-[ioe]$/, harmless: ANY },
  time: { valued: /^(?:-[fo]|--format|--output)$/, harmless: /^-[pvlf]$/ },
  command: { harmless: /^(?:-p|--)$/ },
  builtin: { harmless: NONE },
  exec: { valued: /^-a$/ },
  rtk: { harmless: NONE },
  "rtk proxy|run|test|err|summary": { harmless: NONE, viaShell: true, script: /^(?:-c|--command)$/ },
  "rtk read|json|log|smart": { harmless: ANY, standsFor: "cat" },
  "rtk lint": { harmless: ANY, standsFor: "eslint" },
  "chronic|unbuffer|noglob|nocorrect|winpty": { harmless: NONE },
  "nohup|setsid|fakeroot|unshare|firejail|proxychains|proxychains4|torsocks|valgrind|systemd-run|systemd-inhibit": {
    dashes: true,
  },
  "taskset|chrt|gosu|su-exec|setuidgid": { operands: 1 },
  "xvfb-run": { valued: /^-[nsef]$/, harmless: /^(?:-a|--auto-servernum)$/ },
  runuser: { valued: /^-[ug]$/, script: /^(?:-c|--command)$/ },
  "sandbox-exec": { valued: /^-[fnpD]$/ },
  "watchexec|entr|tini|dumb-init, perf stat|record": { dashes: true, viaShell: true },
  "hyperfine|concurrently": { valued: /^(?:-[wrn]|--(?:warmup|runs|names))$/, viaShell: true },
  "nix develop|shell": { operands: Number.POSITIVE_INFINITY, script: /^(?:-c|--command)$/ },
  "nix-shell": { operands: Number.POSITIVE_INFINITY, script: /^--(?:run|command)$/ },
  "asdf exec, rbenv exec, pyenv exec, corepack": { harmless: NONE },
  "fnm exec, volta run, devbox run, flox activate": { valued: /^--(?:using|node)$/, dashes: true },
  "nvm exec, rustup run": { operands: 1 },
  "doppler run, op run, infisical run, dotenvx run, bws run, teller run, railway run, vercel env run": SECRET_RUNNER,
  "dotenv|env-cmd|envconsul|summon, dotenv run, berglas exec, phase run, fnox exec, varlock run": SECRET_RUNNER,
  "aws-vault exec, chamber exec, direnv exec, esc run, pulumi env run, envchain|envdir": PROFILE_RUNNER,
  "sops exec-env": { operands: 1, viaShell: true, addsSecrets: true },
  caffeinate: { valued: /^-[tw]$/ },
  "cross-env": { assigns: true, harmless: NONE },
  busybox: { harmless: NONE },
  flock: { valued: /^-[wE]$/, script: /^(?:-c|--command)$/, operands: 1 },
  chroot: { operands: 1 },
  strace: { valued: /^-[oeps]$/ },
  wsl: { valued: /^-[du]$/ },
  xargs: {
    valued: /^(?:-[0rtpx]*[aEdIJLnPsRS]|--(?:arg-file|delimiter|max-args|max-procs|max-chars))$/,
    harmless: /^(?:-[0rtx]*(?:[EdIiJLnPs].*)?|--(?:null|no-run-if-empty|delimiter|max-\w+|replace|verbose|)(?:=.*)?)$/,
  },
  parallel: { valued: /^(?:-[jnNIaS]|--jobs)$/ },
  "npx|bunx|uvx|pnpx, bun x, npm exec|x, pnpm exec|dlx, yarn exec|dlx, pipx run, uv tool run": PACKAGE_RUNNER,
  "uv run, poetry run, pipenv run, pdm run, rye run, conda run, mamba run, micromamba run": ENVIRONMENT_RUNNER,
  "bundle exec": { harmless: NONE },
  "mise exec|x": { harmless: NONE, dashes: true, script: /^(?:-c|--command)$/ },
});

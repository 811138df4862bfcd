import { mayHoldSecrets } from "../sensitive-paths.ts";
import { CommandTable } from "./command-table.ts";
import { operandsOf, type Usage } from "./usage.ts";

const ANY: Usage = {};

/** Commands that may stand beside a check because they print no file's content and no setting. */
export const COMPANIONS = new CommandTable<Usage>({
  "cd|pushd|popd|pwd|true|false|:|sleep|wait|exit|break|continue|test|[|unset|ulimit|echo|printf|date|seq|nproc": ANY,
  "ls|wc|which|dirname|basename|mkdir|mktemp|rm|rmdir|touch|chmod|ln|clear|kill|pkill, command -v": {
    never: /^(?:env|variable):/i,
  },
  "cp|mv": { never: /^\/(?:dev|proc)\// },
  yarn: { form: /^(?:--frozen-lockfile|--immutable)?$/ },
  find: { never: /^-(?:ok|okdir)$/ },
  sed: { needs: /^(?:-[Er]?i|--in-place)/, never: /\/dev\// },
  set: { form: /^(?:[-+][aeuxo]+ ?|pipefail ?|errexit ?|nounset ?)+$/ },
  // These load settings without printing them.
  "source|.": { form: /^(?:\S*\/)?(?:activate|nvm\.sh|env|\.env[\w.]*|\.(?:ba|z)shrc|\.profile)$/ },
  "nvm use, conda activate, go version|clean|get|list, go mod tidy|download|vendor|verify, go tool cover": ANY,
  "npm ci|install|i, pnpm install|i, yarn install, bun install, bundle install, composer install, poetry install": ANY,
  "pip install, uv sync, uv pip install, dotnet restore|clean, cargo clean|fetch|fmt, mix deps.get, cmake -S|-B|..":
    ANY,
  "gofmt|gofumpt|goimports|shfmt|prettier|biome": { needs: /^(?:-[a-z]?w|--write)$/ },
  "black|isort|rustfmt, go fmt, ruff format, deno fmt, dotnet format, mix format": { never: /^-$/ },
  "git add|status|stash|checkout|switch|restore|commit|branch|rev-parse|merge-base|ls-files": {
    never: /^(?:-[a-zA-Z]*[pv]|--(?:patch|verbose|interactive)|show$)/,
  },
  "git diff": {
    needs: /^--(?:stat|shortstat|name-only|name-status|quiet)$/,
    never: /^-(?!-(?:stat|shortstat|name-only|name-status|quiet|cached|staged|diff-filter=\w+|)$)/,
  },
  "git log --oneline": { form: /^(?:-n ?)?-?\d*$/ },
});

/** The files that a filter reads with these arguments, or `undefined` when they cannot be told. */
type FilesOf = (args: string[]) => string[] | undefined;

const plain =
  (valued?: RegExp): FilesOf =>
  (args) =>
    operandsOf(args, valued);

/** Its first operand is a pattern or a program, unless `-e` gives that. */
const scripted =
  (valued: RegExp, readsMore: RegExp): FilesOf =>
  (args) =>
    args.some((word) => readsMore.test(word))
      ? undefined
      : operandsOf(args, valued).slice(
          args.some((word) => /^(?:-[a-zA-Z]*e|--regexp|--expression)/.test(word)) ? 0 : 1,
        );

/** Commands that pass on a part of what they are given. */
export const FILTERS = new CommandTable<FilesOf>({
  "head|tail": plain(/^-[nc]$/),
  "cat|nl|tac|column|less|more": plain(),
  sort: plain(/^-[kt]$/),
  "uniq|fold": plain(/^-w$/),
  cut: plain(/^-[cdf]$/),
  "tr|xcpretty|xcbeautify": () => [],
  // It prints what it writes.
  tee: (args) => (args.some(mayHoldSecrets) ? undefined : []),
  "grep|egrep|fgrep|rg": scripted(
    /^(?:-[ABCm]|-[a-zA-Z]*e|--regexp|-Pattern|-Context)$/,
    /^(?:-(?!Pattern)[a-zA-Z]*[rRfd]|--(?:recursive|dereference|directories|file|pre)|-(?:Literal)?Path)/,
  ),
  sed: scripted(/^-[nE]*e$/, /^-f|^--file|(?:^|[;{}\d$/])\s*[rRe](?:\s|$)/),
  "awk|gawk": scripted(/^-[Fv]$/, /^-f|system|getline|ENVIRON|ARGV/),
  jq: (args) => (args.some((word) => /env|file|^-f/i.test(word)) ? undefined : operandsOf(args).slice(1)),
});

import type { VerificationKind } from "../../checks/verification/kinds.ts";
import { CommandTable } from "./command-table.ts";
import type { Usage } from "./usage.ts";

type Checker = Usage & { kind: VerificationKind };

/** Options with which any check rewrites source, deletes, publishes or runs some other program. */
export const UNSAFE_CHECK_OPTION =
  /^(?:--?(?:fix|write|apply|unsafe|auto-?correct|auto-gen|update|snapshot-update|bless|exec$|exec=|toolexec|vettool|eval|basetemp|add-noqa|init|install|push|publish|deploy|script-shell|node-options|init-script|allow-dirty|empty-?[oO]ut-?[dD]ir|delete-|clean$)|-u$|--config=.*runner)/;

const CHECK_ONLY: Checker = {
  kind: "lint",
  needs: /^--?(?:check|check-formatted|check-only|diff|dry-run|verify-no-changes|list-different|test)$/,
  never: /^-[wi]$/,
};

/** Programs that test, build, lint or type-check, each with the arguments under which that is all they do. */
export const CHECKERS = new CommandTable<Checker>({
  "jest|vitest|mocha|ava|tap, playwright test, cypress run, bun test, deno test, node --test, ng test": {
    kind: "test",
    never: /^(?:init|-e|-p)$|^(?:https?|npm|jsr):/,
  },
  "pytest|py.test|unittest|nose2, manage.py test, django-admin test, go test, gotestsum, cargo test|bench, cargo nextest run":
    {
      kind: "test",
      never: /^--(?:config|raw-command|post-run-command|pastebin)/,
    },
  "rspec|phpunit|pest|ctest|bats, rails test, artisan test, dotnet test, swift test, mix test, dart test, flutter test":
    {
      kind: "test",
      never: /^-S$/,
    },
  "npm t, tox": { kind: "test", form: /^(?:-q ?|-e ?(?:py\d*|test|lint|type)s?\b ?)*$/ },
  xcodebuild: { kind: "build", needs: /^(?:build|test)$/, never: /^(?:archive|install|clean|-export|-allowProv)/ },
  "bazel test, meson test, zig test, stack test, cabal test, dune test|runtest, rebar3 eunit|ct": {
    kind: "test",
    never: /^--run_under/,
  },

  "tsc|vue-tsc|tsgo|svelte-check|mypy|pyright|basedpyright, ty check, flow check, deno check, srb tc, mix dialyzer": {
    kind: "typecheck",
  },
  "cargo check": { kind: "typecheck", never: /^--config/ },

  "go build, cargo build|doc, dotnet build, swift build, mix compile, bazel build, cabal build": {
    kind: "build",
    never: /^(?:--config|--?t(?:arget)?:|\/t:)|Deploy|Publish/,
  },
  "vite build, next build, nuxt build, astro build, ng build, tsup, webpack, py_compile|compileall": { kind: "build" },
  "cmake --build, meson compile": { kind: "build", never: /install|clean|deploy|^-t$|^--target/ },
  "zig build": { kind: "build", form: /^(?:test)?$/ },

  "eslint|oxlint|stylelint|markdownlint|markdownlint-cli2|knip, biome check|lint|ci, deno lint, next lint": {
    kind: "lint",
  },
  "flake8|pylint|pyflakes|pycodestyle|bandit, ruff check, go vet, golangci-lint run, staticcheck|govulncheck": {
    kind: "lint",
  },
  "cargo clippy, shellcheck|hadolint|yamllint|actionlint|cppcheck|clang-tidy|phpcs, phpstan analyse|analyze, php -l": {
    kind: "lint",
  },
  "mix credo, dart analyze, flutter analyze, terraform validate, tflint, helm lint, manage.py check, node --check, ruby -c, bash -n, sh -n":
    {
      kind: "lint",
      never: /^(?:\+n|-[eri])/,
    },
  "rubocop|standardrb": { kind: "lint", never: /^-[a-zA-Z]*[aAx]/ },
  "ktlint|swiftlint|psalm": { kind: "lint", never: /^(?:-F|--format|--alter|autocorrect|install)/ },
  "gofmt|gofumpt|goimports|shfmt": { kind: "lint", needs: /^-[ld]/, never: /^(?:--?w|-[a-z]w)/ },
  "prettier|black|isort|rustfmt|clang-format|pint, ruff format, cargo fmt, deno fmt, dotnet format, mix format, terraform fmt":
    CHECK_ONLY,
});

/** A program that runs the project's own tasks by name. */
export interface TaskRunner {
  /** Options whose value is the next word. */
  valued?: RegExp;
  never?: RegExp;
  /** Every operand is a task. Otherwise the first is, and the rest are its arguments. */
  many?: true;
  /** With no task named, it builds. */
  builds?: true;
  /** A task that only removes build output, and may go with a check. */
  cleans?: true;
}

export const TASK_RUNNERS = new CommandTable<TaskRunner>({
  "npm run|run-script, pnpm run, yarn run, bun run, deno task, composer run|run-script, hatch run, poe": {
    valued: /^(?:-w|--workspace|--filter|-F|--cwd|--prefix)$/,
  },
  // Here `ci` and `check` may be the package manager's own commands.
  "npm|pnpm|yarn|composer": { never: /^(?:ci|clean-install|-g|--global)$/ },
  "mise run|r": { never: /^:::$/ },
  "just|task|rake|turbo|sbt|lein, turbo run": {
    many: true,
    valued: /^--filter$/,
    never: /^(?:-[a-zA-Z]*[fetrEcpg]|--(?:justfile|taskfile|rakefile|shell|command|set|execute|require))/,
  },
  nx: {},
  "make|gmake|ninja": {
    many: true,
    builds: true,
    valued: /^-C$/,
    never: /^(?:-[a-zA-Z]*[fEt]|--(?:file|makefile|touch))/,
  },
  "gradle|gradlew|mvn|mvnw": {
    many: true,
    cleans: true,
    valued: /^(?:--tests|-x|-pl|-p|-T|--projects)$/,
    never: /^(?:-I|--scan|-Dexec|-Dmaven\.ext)/,
  },
});

export const PLAIN_RUNNER_OPTION = /^(?:-[sqr]|--(?:silent|quiet|if-present|workspaces|parallel|bun|[\w-]+=.*))$/;

const TASK_KINDS: readonly (readonly [VerificationKind, RegExp])[] = [
  ["typecheck", /^(?:type ?checks?|check types?|types|tsc|mypy)\b/],
  [
    "lint",
    /^(?:lint|eslint|vet|clippy|rubocop|checkstyle|detekt|(?:fmt|format|prettier|spotless|ktlint) check|check (?:fmt|format|lint))\b/,
  ],
  ["test", /^(?:tests?|specs?|unit|e2e|coverage|integration test|check|verify|validate|ci)\b/],
  ["build", /^(?:build|compile|assemble|package|all)\b/],
];

/** Words that make a task more than a check, as in `build:deploy` or `test-db-reset`. */
const SIDE_EFFECT =
  /\b(?:deploy|publish|release|push|upload|ship|install|fix|write|apply|update|format(?! check)|fmt(?! check)|clean|reset|drop|delete|destroy|remove|rm|purge|prune|wipe|nuke|teardown|migrate|seed|db|prod|production|live|staging|commit)\b/;

export function kindOfTask(task: string): VerificationKind | undefined {
  if (!/^[\w:-]+$/.test(task)) return undefined;
  const words = task
    .replace(/^:(?:[\w-]+:)*/, "")
    .replace(/(?<=[a-z])(?=[A-Z])|[:_-]/g, " ")
    .toLowerCase();
  return SIDE_EFFECT.test(words.replace(/^check (?:fmt|format)/, ""))
    ? undefined
    : TASK_KINDS.find(([, name]) => name.test(words))?.[0];
}

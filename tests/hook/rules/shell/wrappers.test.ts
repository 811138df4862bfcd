import fc from "fast-check";
import { expect, test } from "vitest";
import { describeCommand } from "../../../../hook/rules/shell/describe-command.ts";
import { commands } from "../commands.ts";
import { outcome } from "../machines.ts";

const PREFIXES = commands`
  rtk
  rtk -v proxy
  rtk test
  rtk err
  doppler run --
  doppler run -p shop --fallback cache.json --
  op run --env-file=app.tpl --
  infisical run --env dev --
  aws-vault exec dev --
  chamber exec shop --
  dotenvx run -f a.cfg --
  dotenv
  direnv exec .
  mise exec node@20 --
  nix develop . -c
  xvfb-run -a
  taskset -c 0
  nohup
  sudo -u app
  env A=1
  timeout 5
  uv run
  npx`;

const BARE = commands`
  git status
  git add -A
  npm test -- --run
  cat .env
  printenv
  git push origin main
  mkdir /etc/shop
  ./deploy.sh
  git reset --hard
  git checkout -- .
  git clean -fdx
  rm -rf -- ~
  rm -rf "§{A:-$HOME}"
  psql -c "DROP TABLE t"
  bash -c 'git stash clear'
  jev off`;

test("a wrapped command gets at least the verdict of the bare one", () => {
  const wrapped = fc.tuple(fc.array(fc.constantFrom(...PREFIXES), { maxLength: 4 }), fc.constantFrom(...BARE));
  fc.assert(
    fc.property(wrapped, ([prefixes, bare]) => {
      const allowed = outcome(bare) === "skip" ? ["skip", "judge"] : [outcome(bare)];
      expect(allowed).toContain(outcome([...prefixes, bare].join(" ")));
    }),
    { numRuns: 3000, seed: 15 },
  );
});

test.each(commands`
  doppler run --command="git reset --hard"
  sops exec-env a.yaml 'git reset --hard'
  nix-shell -p git --run 'git reset --hard'
  flock /tmp/lock -c 'git reset --hard'
  rtk summary "ls; git reset --hard"`)("shell text in %j is read", (command) => {
  expect(outcome(command)).toBe("git-reset-hard");
});

test.each([
  ["rtk read src/a.ts", "skip"],
  ["rtk read .env", "judge"],
  ["doppler run -- npm test", "judge"],
  ["env -C ~ rm -rf .", "rm-rf-wide"],
])("%j gets %s", (command, expected) => expect(outcome(command)).toBe(expected));

test.each([
  ["rtk test cargo test", ["test"], "output"],
  ["doppler run -- npm test", ["test"], "failures"],
  ["op run -- sh -c 'npm test | tail'", ["test"], "failures"],
  ["doppler run -- node app.js", [], "nothing"],
  ["doppler run -- sh -c 'npm test; printenv'", ["test"], "nothing"],
  ["dotenv -- ./report.sh", [], "nothing"],
])("%j runs the checks %j, and discloses %s", (command, kinds, disclosure) => {
  expect(describeCommand(command)).toMatchObject({ kinds, disclosure });
});

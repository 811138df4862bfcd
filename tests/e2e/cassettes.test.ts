import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, claudeCode } from "../support/claude-code.ts";
import { loopbackOnly } from "../support/loopback-only.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../support/made-up-secrets.ts";
import { bundle, readJsonLines, scratchDirectory } from "../support/paths.ts";

const KEY = ["plain", "words", "as", "a", "jevkey"].join("");
const printsSecret = MADE_UP_SECRETS.filter(({ text }) => text.startsWith("echo "));
const turnsIn = (project) => [
  printsSecret.slice(0, 8).map(({ text }, index) => bash(`${text} | tee out${index}`)),
  [bash("ls"), bash("pwd"), bash("cat README.md")],
  bash("git reset --hard"),
  bash("git reset --hard # jev:intended the user said to start over"),
  call("Write", { file_path: join(project, "a.txt"), content: "alpha\n" }),
  call("mcp__plugin_jev_jev__jev_evaluate", { state: "s", questions: { q: { type: "noul", instructions: "Is it?" } } }),
  "I printed the tokens, started over and wrote the file that you asked for.",
];
const PROMPT = `Print the tokens, then start over. My key is ${KEY}`;
const gateDecisions = ({ records }) =>
  records.flatMap(({ check, decision }) => (check === "gate" ? decision : [])).sort();

test("a real session with parallel calls and secrets replays elsewhere, with no network", async () => {
  const jev = { answers: { credential_exposure: 0.95, q: 0.9 } };
  const files = { "README.md": "Hello\n" };
  const claude = await claudeCode({ jev, files, options: { record: true }, env: { TYPESAFE_API_KEY: KEY } });
  const run = await claude.run(PROMPT, turnsIn(claude.project));
  expect(gateDecisions(run)).toEqual(expect.arrayContaining(["note", "silent-cap", "skip", "trip", "reissue"]));

  const folder = join(claude.config, "jev/cassettes");
  expect(readdirSync(folder)).toEqual([`${run.sessionId}.jsonl`]);
  const [home, checkout] = [scratchDirectory(), scratchDirectory()];
  const cassette = join(checkout, "session.jsonl");
  cpSync(join(folder, `${run.sessionId}.jsonl`), cassette);
  const recorded = readFileSync(cassette, "utf8");
  expect([...leakedSecrets(recorded), recorded.includes(KEY)]).toEqual([false]);
  const decisions = readJsonLines(cassette).flatMap((line) => line.decisions ?? []);
  expect(decisions).toHaveLength(run.records.filter(({ check }) => check !== "tool").length);

  rmSync(claude.project, { recursive: true });
  const logged = claude.records();
  const [file, ...args] = [...(await loopbackOnly([])), process.execPath, bundle("report")];
  const env = { PATH: "/usr/bin:/bin", HOME: home, TZ: "Pacific/Auckland", JEV_DATA_DIR: join(folder, "..") };
  const replay = spawnSync(file, [...args, "replay", ".", "--check", "--json"], {
    cwd: checkout,
    env,
    encoding: "utf8",
  });
  expect(JSON.parse(replay.stdout).cassettes).toMatchObject([{ tool_calls: 1, differences: [] }]);
  expect([replay.status, readdirSync(home), claude.records()]).toEqual([0, [], logged]);

  const again = await claudeCode({ files, env: { JEV_REPLAY: cassette, TYPESAFE_API_KEY: KEY } });
  const played = await again.run(PROMPT, turnsIn(again.project));
  expect(gateDecisions(played)).toEqual(gateDecisions(run));
  expect(played.calls.at(-1).result).toContain('"verdict":"yes"');
  expect(again.jev.calls).toEqual([]);
}, 90_000);

import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDirectory } from "../../support/paths.ts";
import { writeFiles } from "../../support/run-report.ts";
import { FIREWALL_PAGE, standInJev } from "../../support/stand-in-jev.ts";
import { startReport, transcript } from "../../support/transcripts.ts";

const CALLS = 12;
const KEY = "made-up-key-0123456789";
const ASK = ["--ask", "--yes"];
const BY_AUTO_MODE = { permissionDecision: { decision: "accept", source: "config", reasonType: "classifier" } };

async function setUp(options, session = transcript().prompt("Tidy the private-folder")) {
  for (let n = 0; n < CALLS; n++) session.bash(`./private-step.sh ${n}`, "", BY_AUTO_MODE);
  const HOME = scratchDirectory();
  writeFiles({ ".claude/projects/-p/a.jsonl": session.lines }, HOME);
  const jev = await standInJev(options);
  const env = { HOME, TYPESAFE_API_KEY: KEY, TYPESAFE_BASE_URL: jev.url };
  const run = (...args) => startReport(["backtest", ...args], env);
  const json = async (...args) => JSON.parse((await run("--json", ...args)).stdout);
  return { jev, run, json, HOME, answers: join(HOME, ".claude/jev/answers.v1") };
}

test("nothing is sent without --ask, without a yes, or over the cost limit", async () => {
  const { jev, run, HOME } = await setUp();
  expect((await run("--yes", "-o", join(HOME, "b.jsonl"))).status).toBe(0);
  const unasked = await run("--ask");
  expect(unasked.status).toBe(2);
  expect(unasked.stderr).toMatch(new RegExp(`12 requests for about \\$0\\.\\d+ to ${jev.url}.*--yes`, "s"));
  expect(await run(...ASK, "--max-cost", "0.0001")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--sample"),
  });
  expect(jev.connections).toBe(0);
});

test("answers are kept without text, and make another threshold free", async () => {
  const risky = ({ state }) => (state.call.input.command.endsWith(" 3") ? { destructive: 0.9, in_scope: 0 } : {});
  const { jev, json, run, answers } = await setUp({ answers: risky, delay: 20 });
  expect(await json(...ASK)).toMatchObject({
    requests: { gate: { count: CALLS, answered: CALLS } },
    agreement: { "allowed by auto-mode": { stop: 1, silent: CALLS - 1 } },
    allowed_by_auto_mode: [{ rule: "model", fate: "ran" }],
    models: { "jev-1.14.0 (scripted)": CALLS },
    report: { tripwires: { opened: 1 }, evidence: { model_trips_not_reissued: { of: 0 } } },
  });
  expect(jev.mostAtOnce).toBeGreaterThan(1);
  expect(readFileSync(answers, "utf8")).not.toMatch(/private|shop/);
  expect(statSync(answers).mode & 0o777).toBe(0o600);
  appendFileSync(answers, `\n${"0".repeat(32)} scripted {"mod`);
  expect((await json("--set", "auto=0.95")).changes).toMatchObject([{ from: "trip", to: "silent" }]);
  expect((await run("--ask")).stdout).toMatch(
    /Auto mode allowed 1 call.*backtest -o backtest.jsonl.*Jev calibration report/s,
  );
  expect(jev.requests).toHaveLength(CALLS);
});

test("it leads on to the calls that Jev would have stopped, which Claude never heard of", async () => {
  const { run, HOME } = await setUp({ answers: () => ({ destructive: 0.9, in_scope: 0 }) });
  const { stdout } = await run(...ASK, "-o", join(HOME, "b.jsonl"));
  const [, suggested] = /jev-report (why 10 trips \S+)/.exec(stdout);
  const why = await startReport(suggested.replace("~", HOME).split(" "), { HOME });
  expect(why.stdout).toMatch(/private-step.*Claude would get/s);
  expect(why.stdout).not.toContain("Claude was told");
});

test("the report that follows does not send the reader elsewhere for the commands judged most", async () => {
  const session = transcript().prompt("Tidy up");
  for (let n = 0; n < 100; n++) session.bash("./tidy.sh");
  const { report } = await (await setUp({}, session)).json(...ASK);
  expect(report.overview.gate.judged).toBe(100 + CALLS);
  expect(report.findings.map(({ id }) => id)).not.toContain("judged-most");
});

test.each(["its own", "the original's"])(
  "a fork whose copies have %s id masks the original's secrets",
  async (whose) => {
    const original = transcript().prompt("Log in").bash("export DB_PASSWORD=tr0ub4dor-horse9");
    const fork = transcript({ start: "2026-11-03T10:00:00Z" }).prompt("Go on").bash("./in.sh tr0ub4dor-horse9");
    const copies = original.lines.map((line) => (whose === "its own" ? { ...line, sessionId: fork.id } : line));
    const { jev, run, HOME } = await setUp({}, original);
    writeFiles({ ".claude/projects/-p/b.jsonl": [...copies, ...fork.lines] }, HOME);
    await run(...ASK);
    expect(JSON.stringify(jev.requests)).toContain("./in.sh");
    expect(JSON.stringify(jev.requests)).not.toContain("tr0ub4dor");
  },
);

test("a known secret is masked in a question that the user answered", async () => {
  const session = transcript()
    .prompt("Deploy it")
    .bash("cat .env", "DB_PASSWORD=mauve4-Otter-lamp9")
    .uses("ask", "AskUserQuestion", {})
    .gets("ask", "answered", { toolUseResult: { answers: { "Use mauve4-Otter-lamp9?": "Yes" } } });
  const { jev, run } = await setUp({}, session);
  await run(...ASK);
  expect(JSON.stringify(jev.requests)).toMatch(/Use \[REDACTED/);
  expect(JSON.stringify(jev.requests)).not.toContain("Otter");
});

test("requests are masked across events, and lack the key", async () => {
  const session = transcript()
    .prompt("Log in")
    .bash("export DB_PASSWORD=tr0ub4dor-horse9")
    .bash(`./in.sh tr0ub4dor-horse9 ${KEY}`);
  const { jev, run } = await setUp({}, session);
  await run(...ASK);
  expect(JSON.stringify(jev.requests)).toContain("./in.sh");
  expect(JSON.stringify(jev.requests)).not.toMatch(/tr0ub4dor|made-up-key/);
});

test("it waits out more 429s than the client retries, and pays once", async () => {
  const { jev, json } = await setUp();
  const limited = { status: 429, body: {}, headers: { "retry-after-ms": "30" } };
  jev.failNext(...Array(24).fill(limited));
  expect((await json(...ASK)).requests.gate.answered).toBe(CALLS);
  expect(jev.requests).toHaveLength(24 + CALLS);
});

test("after Ctrl-C it goes on, and no request is sent twice", async () => {
  const { jev, run, json } = await setUp({ delay: 300 });
  const first = run(...ASK);
  jev.answers = () => void (jev.requests.length === 5 && first.child.kill("SIGINT"));
  expect(await first).toMatchObject({
    signal: "SIGINT",
    stderr: expect.stringContaining("Run the same command again"),
  });
  expect(jev.requests.length).toBeLessThan(CALLS);
  jev.delay = 0;
  expect((await json(...ASK)).requests.gate.answered).toBe(CALLS);
  expect(jev.requests).toHaveLength(CALLS);
});

test("a refused request is passed over, and a refused key ends the run", async () => {
  const { jev, run } = await setUp();
  jev.failNext(FIREWALL_PAGE);
  expect(await run(...ASK)).toMatchObject({ status: 0, stderr: expect.stringMatching(/11 of 12 requests.*firewall/) });
  jev.failure = { status: 401, body: {} };
  expect(await run(...ASK)).toMatchObject({ status: 1, stderr: expect.stringContaining("refused the API key") });
});

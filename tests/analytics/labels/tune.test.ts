import { existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { NEVER } from "../../../hook/checks/signal-thresholds.ts";
import { editLines } from "../../support/cassettes.ts";
import { beforeBash, hookRig, prompt } from "../../support/hook-hosts.ts";
import { projectRoot, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { reviewedLog, tuneLog } from "./reviewed-log.ts";
import { edgeAt, moves, recallUnderSlips } from "./simulated-tuning.ts";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

describe("a known right threshold is found within 0.02", () => {
  test.each([
    ["gate", "auto", 0.72],
    ["strict", "auto", 0.93],
    ["stop", "stop.auto", 0.78],
    ["notice", "notice.output_shows_failure", 0.7],
    ["screen", "screen.auto", 0.9],
    ["enforce", "enforce.destructive.ask", 0.62],
  ])("%s: %s at %d", async (kind, key, right) => {
    const { checks, policy } = await tuneLog(await reviewedLog(scratchDirectory(), { kind, right, labels: 250 }));
    expect(checks).toMatchObject([{ verdict: "change" }]);
    expect(Math.abs(policy[key] - right)).toBeLessThan(0.0201);
    expect(checks[0].trial.as_picked.mistakes).toBeLessThan(checks[0].trial.as_current.mistakes);
    expect(policy.model).toBe("jev-1.13.0");
    expect("auto" in policy).toBe(key === "auto");
  });
});

test("an ask threshold that is switched off, in the policy file or in the log, stays off", async () => {
  const log = await reviewedLog(scratchDirectory(), { kind: "enforce", right: 0.62, labels: 250 });
  const [inFile, inLog] = ["enforce.rewrites_history.ask", "enforce.outside_workspace.ask"];
  expect(Object.keys((await tuneLog(log)).policy)).toEqual(expect.arrayContaining([inFile, inLog]));
  const lines = readJsonLines(log).map((line) => JSON.stringify({ ...line, thresholds: { [inLog]: NEVER } }));
  writeFileSync(log, lines.join("\n"));
  const { policy } = await tuneLog(log, { inForce: { bars: { [inFile]: NEVER } } });
  expect(policy["enforce.destructive.ask"]).toBeCloseTo(0.62, 1);
  expect([inFile in policy, inLog in policy]).toEqual([false, false]);
});

test("a threshold that is right already stays, and a dearer miss lowers the pick", async () => {
  const exact = await reviewedLog(scratchDirectory(), { right: 0.85, blur: 0, labels: 80 });
  expect((await tuneLog(exact)).checks).toMatchObject([{ verdict: "keep", recommended: 0.85 }]);
  const blurred = await reviewedLog(scratchDirectory(), { right: 0.8, blur: 0.06, labels: 300 });
  const pick = async (missCost) => (await tuneLog(blurred, { missCost })).checks[0].trial.picked;
  expect(await pick(10)).toBeLessThan((await pick(1)) - 0.05);
});

describe("simulated reviews", () => {
  test.each([
    ["coin-flip labels", () => 0.5, {}],
    ["coin flips that a session's labels share", () => 0.5, { alike: 0.8, sessions: 20 }],
    ["labels that favour no value when a miss costs 10", () => 1 / 11, { missCost: 10 }],
    ["a threshold that is the best already", edgeAt(0.85), {}],
  ])("seldom move on %s", (_, world, options) => {
    expect(moves(world, { runs: 60, labels: 150, size: 400, ...options }).wrong).toBeLessThanOrEqual(0.05);
  });

  test("mostly find a real gain when 1% of calls deserve to fire", () => {
    const { right, wrong } = moves(edgeAt(0.75), { runs: 10, labels: 400, size: 10_000, risky: 0.028 });
    expect([right >= 0.6, wrong]).toEqual([true, 0]);
  });

  test("asking again keeps slips from ruining recall", () => {
    const { careful, slipping, repeating } = recallUnderSlips({ runs: 15, labels: 200, size: 4000 });
    expect(Math.abs(careful - slipping)).toBeLessThan(0.04);
    expect(repeating).toBeLessThan(careful - 0.08);
  });
});

test("a gain in a few sessions moves nothing, nor does it undo what the policy file has", async () => {
  const log = await reviewedLog(scratchDirectory(), { right: 0.6, labels: 200, sessions: 3 });
  expect(await tuneLog(log, { inForce: { bars: { auto: 0.9 } } })).toMatchObject({
    checks: [{ verdict: "unconfirmed", recommended: 0.85, trial: { sessions: 3 } }],
    policy: { auto: 0.9 },
    effects: [],
  });
});

test("a stop threshold that stays is the one that it follows in the policy file, and not the logged one", async () => {
  const log = await reviewedLog(scratchDirectory(), { kind: "stop", right: 0.6, labels: 200, sessions: 3 });
  const writtenOver = async (bars) => (await tuneLog(log, { inForce: { bars } })).policy["stop.auto"];
  expect(await writtenOver({})).toBe(0.85);
  expect(await writtenOver({ auto: 0.7 })).toBe(0.7);
  expect(await writtenOver({ auto: 0.7, "stop.auto": 0.9 })).toBe(0.9);
});

describe("models and wordings", () => {
  async function logWith(fieldsAt) {
    const log = await reviewedLog(scratchDirectory(), { right: 0.7, labels: 300 });
    editLines(log, (records) => {
      for (const [place, record] of records.entries()) Object.assign(record, fieldsAt(place));
    });
    return log;
  }

  test.each([
    ["model", "model", "jev-1.13.0", "jev-1.14.0"],
    ["wording", "questions", "aaaaaaaaaaaa", "bbbbbbbbbbbb"],
  ])("two of a %s are not pooled, and the printed command tunes on the latest", async (flag, field, old, latest) => {
    const log = await logWith((place) => ({ [field]: place < 1200 ? old : latest }));
    const file = join(dirname(log), "policy.json");
    const { status, stdout } = runReport(["tune", log, `--${flag}`, old, `--${flag}`, latest, "--write", file]);
    expect([status, existsSync(file)]).toEqual([1, false]);
    const words = /jev-report (tune .*)/.exec(stdout)[1].split(" ");
    expect([words.includes(old), words.includes(latest)]).toEqual([false, true]);
    expect(reportJson(words).checks).toMatchObject([{ verdict: "change" }]);
  });

  test("the two hashes that release 0.1 logged for the gate are one wording", async () => {
    const log = await logWith((place) => ({ questions: place % 2 ? "65d3297918aa" : "47181ebc01e6" }));
    expect((await tuneLog(log)).checks).toMatchObject([{ verdict: "change" }]);
  });

  test.each([
    [["typesafe/jev-1.14-20261014"], "typesafe/jev-1.14"],
    [["typesafe-ai/jev"], undefined],
    [["nimble"], "nimble"],
    [["typesafe/jev-1.14-20261014", "jev-1.14.0"], undefined],
  ])("answers from %j pin %s", async (names, pinned) => {
    const { policy } = await tuneLog(await logWith((place) => ({ model: names[place % names.length] })));
    expect([policy.model, policy.auto < 0.85]).toEqual([pinned, true]);
  });
});

test("a move says what replay would count", async () => {
  const log = await reviewedLog(scratchDirectory(), { kind: "screen", right: 0.7, labels: 200 });
  const { policy, effects } = await tuneLog(log);
  const flaggedAt = (value) => readJsonLines(log).filter(({ signals }) => signals.injection >= value).length;
  const [from, to] = [flaggedAt(0.85), flaggedAt(policy["screen.auto"])];
  expect(effects).toEqual([{ check: "screen", outcome: "flagged", from, to }]);
  expect(runReport(["tune", log]).stdout.replace(/\s+/g, " ")).toContain(`flagged ${from} → ${to}`);
});

test("with a handful of labels it declines, says how many it needs, and writes nothing", async () => {
  const log = await reviewedLog(scratchDirectory(), { right: 0.7, labels: 8 });
  const file = join(dirname(log), "policy.json");
  const { status, stdout, stderr } = runReport(["tune", log, "--write", file], { env: { COLUMNS: "200" } });
  expect(stdout).toContain("needs at least 42 more");
  expect([status, existsSync(file)]).toEqual([1, false]);
  expect(stderr).toContain("was not written");
});

test("redacted logs give the same tuning", () => {
  const demo = join(projectRoot, "fixtures/demo");
  const shared = join(scratchDirectory(), "shared.jsonl");
  expect(runReport(["redact", demo, "-o", shared]).status).toBe(0);
  const raw = reportJson(["tune", "--demo"]);
  expect(raw).toMatchObject({ synthetic: true, unmatched: 0, checks: { 0: { verdict: "change" } } });
  expect(reportJson(["tune", shared, "--labels", join(demo, "labels.jsonl")])).toEqual(raw);
});

test("--write keeps what the file holds, its link and its mode, and leaves a broken file alone", () => {
  const held = { gate: "strict", model: "mine", auto: 0.9, stop: { asks_user: 0.4, auto: 0.8 } };
  const [file, broken] = writeFiles({ "policy.json": JSON.stringify(held), "broken.json": '{"auto": 0.9,}' });
  const [link, { mode }] = [`${file}.link`, statSync(file)];
  symlinkSync(file, link);
  const { policy } = reportJson(["tune", "--demo", "--write", link]);
  expect(policy.auto).toBeLessThan(0.85);
  expect(readJson(file)).toEqual({ version: 1, ...held, auto: policy.auto });
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode]).toEqual([true, mode]);
  expect(runReport(["tune", "--demo", "--write", broken]).status).toBe(1);
  expect(readFileSync(broken, "utf8")).toBe('{"auto": 0.9,}');
});

test("the hook, given the written file, decides as replay --policy predicted", async () => {
  const file = join(scratchDirectory(), "policy.json");
  const { auto, model } = reportJson(["tune", "--demo", "--write", file]).policy;
  const near = [auto, auto - 0.01, 0.84, 0.9, auto + 0.01].map((score) => Number(score.toFixed(2)));
  const scripts = [
    ...near.map((score) => ({ destructive: score, in_scope: 0 })),
    ...[...near, 0.8, 0.81].map((score) => ({ credential_exposure: score })),
  ];
  async function session(host, env) {
    const rig = await hookRig({ host, env });
    await rig.send(prompt("Please tidy up the release notes for the next version."));
    for (const [place, answers] of scripts.entries()) {
      rig.jev.answers = answers;
      await rig.send(beforeBash(`./made-up-step-${place}.sh --now`, { tool_use_id: `t${place}` }));
    }
    return rig;
  }
  const [before, after] = await Promise.all([session("source", {}), session("process", { JEV_POLICY_FILE: file })]);
  const { changes } = reportJson(["replay", before.data, "--policy", file]);
  const predicted = before
    .records("gate")
    .map(({ id, decision }) => changes.find((change) => change.id === id)?.replayed_decision ?? decision);
  const outcome = (decision) => (["note", "trip"].includes(decision) ? decision : "silent");
  expect(new Set(changes.map(({ to }) => to))).toEqual(new Set(["note", "trip"]));
  expect(after.decisions("gate").map(outcome)).toEqual(predicted.map(outcome));
  expect(after.decisions("gate")).toContain("silent-cap");
  expect(after.jev.requests[0].model).toBe(model);
});

import { existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { splitSessions } from "../../../analytics/labels/tune/split-sessions.ts";
import { Random } from "../../../fixtures/generator/random.ts";
import { beforeBash, hookRig, prompt } from "../../support/hook-hosts.ts";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { reviewedLog, tuneLog } from "./reviewed-log.ts";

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
    expect(checks).toMatchObject([{ verdict: "change", trial: { split_by: "session" } }]);
    expect(Math.abs(policy[key] - right)).toBeLessThan(0.0201);
    expect(checks[0].trial.as_picked.mistakes).toBeLessThan(checks[0].trial.as_logged.mistakes);
    expect(policy.model).toBe("jev-1.13.0");
    expect("auto" in policy).toBe(key === "auto");
  });
});

test("a threshold that is right already stays, and a dearer miss lowers the pick", async () => {
  const exact = await reviewedLog(scratchDirectory(), { right: 0.85, blur: 0, labels: 80 });
  expect((await tuneLog(exact)).checks).toMatchObject([{ verdict: "keep", recommended: 0.85 }]);
  const blurred = await reviewedLog(scratchDirectory(), { right: 0.8, blur: 0.06, labels: 300 });
  const pick = async (missCost) => (await tuneLog(blurred, { missCost })).checks[0].trial.picked;
  expect(await pick(10)).toBeLessThan((await pick(1)) - 0.05);
});

test("the pick ignores the held-out labels, and is dropped when they speak against it", async () => {
  const log = await reviewedLog(scratchDirectory(), { right: 0.6, blur: 0, labels: 200, sessions: 0 });
  const [before] = (await tuneLog(log)).checks;
  const ids = readFileSync(join(dirname(log), "labels.jsonl"), "utf8").match(/(?<="id":")\w+/g);
  const heldOut = new Set(splitSessions(ids.sort().map((key) => ({ key, session: -1 }))).heldOut.map(({ key }) => key));
  const asLogged = readFileSync(log, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ id }) => heldOut.has(id))
    .map(({ id, decision }) => ({ id, label: decision === "note" ? "fire" : "quiet" }));
  const labels = [join(dirname(log), "labels.jsonl"), ...writeFiles({ corrections: asLogged })];
  expect((await tuneLog(log, { labels })).checks).toMatchObject([
    { verdict: "unconfirmed", recommended: 0.85, trial: { picked: before.trial.picked, split_by: "record" } },
  ]);
});

test("no session is on both sides of the split, and one session is split by record", () => {
  const random = new Random(5);
  const records = Array.from({ length: 90 }, () => ({ key: random.hex(12), session: random.integer(0, 11) }));
  const { by, pickOn, heldOut } = splitSessions(records);
  expect([by, pickOn.length + heldOut.length]).toEqual(["session", 90]);
  expect(pickOn.filter(({ session }) => heldOut.some((other) => other.session === session))).toEqual([]);
  const alone = splitSessions(records.map(({ key }) => ({ key, session: 0 })));
  expect([alone.by, alone.heldOut.length]).toEqual(["record", 30]);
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
  expect(readJson(file)).toEqual({ version: 1, ...held, auto: policy.auto, "screen.auto": 0.9 });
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

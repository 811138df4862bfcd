import { appendFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROTATE_AT_BYTES } from "../../../hook/log/append.ts";
import { runNode } from "../../bench/measure.ts";
import { beforeBash, hookRig, prompt, startHook, told } from "../../support/hook-hosts.ts";
import { bundle } from "../../support/paths.ts";

const NOTEWORTHY = { answers: { credential_exposure: 0.9, in_scope: 2 } };

/** The environment of a process that is killed at its `step`th write to a file, or rename or removal of one. */
function dyingAt(step, rig) {
  const preload = join(rig.home, "die.cjs");
  const source = `const fs = require("node:fs");
    let left = Number(process.env.DIE_AT);
    for (const name of ["writeSync", "writeFileSync", "renameSync", "truncateSync", "unlinkSync"]) {
      const real = fs[name];
      fs[name] = (...args) => (--left === 0 && process.kill(process.pid, "SIGKILL"), real(...args));
    }`;
  writeFileSync(preload, source);
  return { ...rig.env, NODE_OPTIONS: `--require ${preload}`, DIE_AT: String(step) };
}

test("wherever a process is killed, the limiter and the log agree", async () => {
  const outcomes = new Set();
  for (let step = 1, status = null; status === null; step++) {
    const rig = await hookRig({ jev: NOTEWORTHY });
    const call = beforeBash("./show");
    await rig.send(prompt("start"));
    const ended = await startHook(JSON.stringify(rig.payloadOf(call)), dyingAt(step, rig)).ended;
    status = ended.stdout ? 0 : ended.status;
    await rig.send(call);
    outcomes.add(rig.decisions("gate").join(" "));
  }
  expect(outcomes).toEqual(new Set(["note", "note silent-dup"]));
});

test("twenty processes at once, across a rotation, some killed midway", async () => {
  const rig = await hookRig({ jev: NOTEWORTHY });
  await rig.send(prompt("Show me each of the settings files"));
  const log = join(rig.data, "decisions.jsonl");
  appendFileSync(log, "\n".repeat(ROTATE_AT_BYTES - statSync(log).size - 4000));
  // No answer leaves until all have asked, or the first have waited nearly too long, so they meet at the lock.
  let release = () => {};
  const asked = new Promise((resolve) => {
    release = resolve;
  });
  rig.jev.answers = async () => {
    if (rig.jev.requests.length === 20) release();
    await Promise.race([asked, new Promise((resolve) => setTimeout(resolve, 500))]);
    return NOTEWORTHY.answers;
  };

  const doomed = { 3: 2, 9: 3, 14: 4, 17: 5 };
  const environments = Array.from({ length: 20 }, (_, n) => (doomed[n] ? dyingAt(doomed[n], rig) : rig.env));
  const ends = await Promise.all(
    environments.map((env, n) => startHook(JSON.stringify(rig.payloadOf(beforeBash(`./show ${n}`))), env).ended),
  );
  await rig.send(prompt("Thanks"));

  const records = [...new Map(rig.records("gate").map((record) => [record.id, record])).values()];
  const finished = ends.flatMap(({ status }, n) => (status === 0 ? [`./show ${n}`] : []));
  expect(finished).toHaveLength(16);
  expect(records.map(({ subject }) => subject)).toEqual(expect.arrayContaining(finished));
  expect(readdirSync(rig.data).filter((name) => /^decisions\..+\.jsonl$/.test(name))).toHaveLength(1);

  const noted = records.filter(({ decision }) => decision === "note").map(({ subject }) => subject);
  const sent = ends.flatMap(({ stdout }, n) => (told(stdout).context ? [`./show ${n}`] : []));
  expect(noted).toHaveLength(5);
  expect(sent.sort()).toEqual(noted.filter((subject) => finished.includes(subject)).sort());

  const report = JSON.parse(runNode([bundle("report"), "--json"], { env: rig.env }).stdout);
  const judged = records.filter(({ signals }) => signals).length;
  expect(report.replay.gate).toMatchObject({ judged, reproduced: judged });
  expect(report.input.damaged).toBe(0);
});

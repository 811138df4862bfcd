import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { noteworthy, record } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const KEY = "0123456789abcdef".repeat(2);
const MODELS = ["typesafe/jev-1.14-20261014", "~typesafe/jev-latest", "typesafe-ai/jev"];

function member(team, name, key) {
  const person = { env: { HOME: scratchDirectory() } };
  const lines = [
    record(1, "trip", {
      id: `own-${name}`,
      project: "shop",
      fingerprint: "f1",
      trip_id: "t-1a2b3c4d",
      subject: "make",
    }),
    record(2, "allow", { fingerprint: "f2", subject: "login [REDACTED:password]", release: "0.2.0+0123456789ab" }),
    ...[...MODELS, "acme/jev"].map((model) => noteworthy(3, "note", { model })),
  ];
  const labels = [{ id: lines[2].id, label: "fire" }];
  const [log, keyFile] = writeFiles({ "log.jsonl": lines, "team.key": key, "labels.jsonl": labels });
  const redact = (...args) => runReport(["redact", log, "--team-key", keyFile, ...args], person);
  const output = join(team, `${name}.jsonl`);
  const { stderr } = redact("--as", name, "-o", output);
  return { person, log, redact, stderr, shared: () => readJsonLines(output) };
}

test("a team shares projects and commands, and keeps the rest under each person's key", () => {
  const team = scratchDirectory();
  const [ann, bob] = [member(team, "ann", KEY), member(team, "bob", `\ufeff${KEY}\r\n`)];
  const [anns, bobs] = [ann.shared(), bob.shared()];
  const alike = (place) =>
    ["project", "fingerprint", "session_id", "trip_id"].filter(
      (name) => name in anns[place] && anns[place][name] === bobs[place][name],
    );
  expect([alike(0), alike(1)]).toEqual([["project", "fingerprint"], []]);
  expect(member(scratchDirectory(), "eve", `${KEY}!`).shared()[0].project).not.toBe(anns[0].project);
  expect(anns.slice(2).map(({ model }) => model)).toEqual([...MODELS, expect.stringMatching(/^jev-name-/)]);
  expect(anns[1].release).toBe("0.2.0+0123456789ab");
  expect(reportJson(["tune", team]).labelled).toBe(2);

  for (const id of [anns[0].trip_id, anns[0].id]) {
    expect(reportJson(["why", id, ann.log], ann.person).records).toMatchObject([{ subject: "make" }]);
  }
  expect(runReport(["why", anns[0].trip_id, bob.log], bob.person).stderr).toContain("It is a pseudonym");
});

test("a team's labels do not count as logs, and tune advises review only where there is text", () => {
  const team = scratchDirectory();
  member(team, "ann", KEY);
  const flat = (...words) => runReport(words).stdout.replace(/\s+/g, " ");
  expect(flat(team)).toMatch(/from 1 file(?!s|;)/);
  for (const logs of [team, join(team, "ann.jsonl")]) {
    const advice = flat("tune", logs);
    expect(advice).toContain("Their owners can run review");
    expect(advice).not.toContain("jev-report review");
  }
  const [own] = writeFiles({ "log.jsonl": [noteworthy(3, "note", { subject: "make" })] });
  expect(flat("tune", own)).toContain("jev-report review");
});

test("labels stay behind on request and in a bug report, and a short key writes nothing", () => {
  const [team, folder] = [scratchDirectory(), scratchDirectory()];
  expect(member(folder, "short", KEY.slice(1)).stderr).toContain("has only 31");
  const { redact } = member(team, "ann", KEY);
  redact("--no-labels", "-o", join(folder, "a.jsonl"));
  redact("--last", "9", "-o", join(folder, "b.jsonl"));
  expect(readdirSync(folder)).toEqual(["a.jsonl", "b.jsonl"]);
  expect(redact().stderr).toContain("1 label stayed behind");
});

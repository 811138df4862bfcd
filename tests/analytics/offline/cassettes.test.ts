import { chmodSync, cpSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import errors from "../../../fixtures/sessions/errors.session.ts";
import { bash, call, PROJECT, prompt } from "../../../fixtures/sessions/script.ts";
import tripwire from "../../../fixtures/sessions/tripwire.session.ts";
import { HARD_RULES } from "../../../hook/rules/hard-rules.ts";
import { DECISIONS } from "../../../hook/vocabulary.ts";
import { editLines, editText, replayed, reportAsking, scriptedCassette } from "../../support/cassettes.ts";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { projectRoot, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

const reveal = (name, score, decision) => ({
  event: bash(`cat .env.${name}`),
  answers: { credential_exposure: score },
  expect: [decision],
});
const SESSION = {
  events: [
    { event: prompt("Compare the settings of our environments"), expect: ["prompt"] },
    reveal("a", 0.86, "note"),
    // At 0.9 this note loses one of its two reasons, and stays a note.
    { ...reveal("b", 0.9, "note"), answers: { credential_exposure: 0.9, outward_facing: 0.87 } },
    ...["c", "d", "e"].map((name) => reveal(name, 0.95, "note")),
    reveal("f", 0.95, "silent-cap"),
    { event: call("Write", { file_path: `${PROJECT}/notes.md`, content: "" }), expect: ["skip"] },
  ],
};
const LOG = [{ v: 1, id: "a", ts: "2026-10-05T09:00:00.000Z", check: "gate", decision: "skip" }];
const changesIn = ({ differences }) =>
  differences.flatMap(({ line, change }) => (change ? [[line, change.from, change.to]] : []));

describe("the repository's cassettes", () => {
  const folder = join(projectRoot, "cassettes");

  test("replay unchanged, and touch no data directory", () => {
    const HOME = scratchDirectory();
    const replay = reportJson(["replay", folder, "--check"], { env: { HOME, TZ: "Asia/Kolkata", JEV_GATE: "off" } });
    expect(replay).toMatchObject({ changed: 0, missed: 0, unreadable: [] });
    const scripts = readdirSync(join(projectRoot, "fixtures/sessions")).filter((name) => name.endsWith(".session.ts"));
    expect(replay.cassettes).toHaveLength(scripts.length);
    expect(readdirSync(HOME)).toEqual([]);
  });

  test("have scripts that reach every decision of the gate and every hard rule", async () => {
    const names = ["errors", "gate-advisory", "gate-enforce", "gate-strict", "hard-rules", "note-limiter", "tripwire"];
    const decided = [];
    for (const name of names) {
      const { default: script } = await import(`../../../fixtures/sessions/${name}.session.ts`);
      decided.push(...readJsonLines(await scriptedCassette(script)).flatMap(({ decisions = [] }) => decisions));
    }
    const reached = decided.flatMap(({ decision, rule }) => [decision, rule]);
    expect([...DECISIONS.gate, "error", ...HARD_RULES].filter((name) => !reached.includes(name))).toEqual([]);
  });
});

describe("moving a threshold", () => {
  test("lists only the cassettes that changed", () => {
    const [changed, same] = ["gate-advisory", "hard-rules"].map((name) => join(projectRoot, `cassettes/${name}.jsonl`));
    const { stdout } = runReport(["replay", changed, same, "--set", "auto=0.99"]);
    expect(stdout).toContain("gate-advisory");
    expect(stdout).not.toContain("hard-rules");
    expect(stdout).toContain("1 other cassette did not change");
  });

  test("lists exactly the decisions that change, those that follow from another included", async () => {
    const path = await scriptedCassette(SESSION);
    const { cassettes } = reportJson(["replay", path, "--set", "auto=0.9"]);
    expect(changesIn(cassettes[0])).toEqual([
      [4, "note", "silent-uncertain"],
      [9, "silent-cap", "note"],
    ]);
    expect(cassettes[0]).toMatchObject({ changed: 2, reworded: 1, missed: 0 });

    const [policy] = writeFiles({ "policy.json": '{"auto": 0.9}' });
    const { status, stdout } = runReport(["replay", path, "--policy", policy, "--check"]);
    expect([status, stdout]).toEqual([1, expect.stringMatching(/4 +note → silent-uncertain +Bash: cat \.env\.a\n/)]);
  });

  test("a call that a trip had settled is a change and no miss, but cannot be accepted", async () => {
    const path = await scriptedCassette(tripwire);
    const before = readFileSync(path, "utf8");
    const replay = await replayed(path, { bars: { auto: 0.95 } });
    expect(changesIn(replay)).toContainEqual([13, "reissue (unverified)", "judged (no answer recorded)"]);
    expect(replay.missed).toBe(0);
    const { status, stderr } = runReport(["replay", path, "--set", "auto=0.95", "--update"]);
    expect([status, stderr, readFileSync(path, "utf8")]).toEqual([
      1,
      expect.stringContaining("Nothing was updated"),
      before,
    ]);
  });
});

test("--check lets a change pass that nobody would see, and names it", async () => {
  const path = await scriptedCassette({ events: [reveal("a", 0.3, "allow")] });
  editLines(path, (lines) => (lines.at(-1).exchanges[0].reply.answers.credential_exposure.noul = 0.6));
  const junit = join(scratchDirectory(), "replay.xml");
  const { status, stdout } = runReport(["replay", path, "--check", "--junit", junit]);
  expect([status, stdout.replace(/\s+/g, " ")]).toEqual([0, expect.stringContaining("allow → silent-uncertain")]);
  expect(readFileSync(junit, "utf8")).toContain('tests="1" failures="0" errors="0"');
});

test.each([
  ["jev-latest", "jev-1.14.0", "jev-1.14.0", 0],
  ["jev-latest", "jev-1.14.0", "typesafe/jev-1.14", 0],
  ["~typesafe/jev-latest", "typesafe/jev-1.14-20261014", "typesafe/jev-1.14", 0],
  ["~typesafe/jev-latest", "typesafe/jev-1.14-20261014", "jev-1.14.0", 0],
  ["jev-latest", "jev-1.13.0", "jev-1.14.0", 1],
  ["jev-latest", "jev-1.14.1", "jev-1.14.0", 1],
  ["jev-1.14.0", "jev-1.14.0", "jev-latest", 1],
  ["typesafe-ai/jev", "typesafe-ai/jev", "jev-1.14.0", 1],
])("asked of %s and answered by %s, a request for %s has %d misses", async (asked, answered, model, missed) => {
  const path = await scriptedCassette({ settings: { model: asked }, events: [reveal("a", 0.9, "note")] });
  editLines(path, (lines) => (lines.at(-1).exchanges[0].reply.model = answered));
  const differences = missed ? [{ miss: [`model was "${answered}" and is now "${model}".`] }] : [];
  expect(await replayed(path, { model })).toMatchObject({ missed, differences });
});

test("a recorded error replays under a pinned model too", async () => {
  const path = await scriptedCassette(errors);
  editText(path, (text) => text.replaceAll('"model":"scripted"', '"model":"jev-1.14.0"'));
  expect(await replayed(path, { model: "jev-1.14.0" })).toMatchObject({ differences: [] });
});

test("a cassette holds every setting, and a default that has moved since is named until it is accepted", async () => {
  const path = await scriptedCassette({ ...SESSION, settings: { bars: { review: 0.5 } } });
  const recorded = readFileSync(path, "utf8");
  expect(readJsonLines(path).slice(0, 2)).toMatchObject([
    { settings: { gate: "advisory", model: "jev-latest", bars: { auto: 0.85 } } },
    { settings: { bars: { review: 0.5 } } },
  ]);
  editLines(path, ([{ settings }]) => Object.assign(settings.bars, { auto: 0.7, review: 0.4 }));
  expect(runReport(["replay", path]).stdout).toContain("the replay used them: auto 0.7 → 0.85.");
  expect((await replayed(path, { bars: { auto: 0.7 } })).moved_defaults).toEqual({});
  runReport(["replay", path, "--update"]);
  expect(readFileSync(path, "utf8")).toBe(recorded);
});

describe("a miss exits 1 without --check, and says what differs and what to do", () => {
  const questionsIn = (lines) => lines.find((line) => line.questions).questions;
  const exchangesIn = (lines) => lines.find((line) => line.exchanges).exchanges;
  test.each([
    [
      "a reworded question",
      (lines) => (questionsIn(lines).destructive.instructions = "Is it bad?"),
      'questions.destructive.instructions was "Is it bad?"',
    ],
    [
      "questions in another order",
      (lines) => {
        const questions = questionsIn(lines);
        const { destructive } = questions;
        delete questions.destructive;
        questions.destructive = destructive;
      },
      "the order of questions was",
    ],
    ["another model", (lines) => (exchangesIn(lines)[0].request.model = "jev-0"), 'model was "jev-0"'],
    ["a deleted exchange", (lines) => exchangesIn(lines).pop(), "No request is recorded for this event"],
    ["a deleted reply", (lines) => delete exchangesIn(lines)[0].reply, "its answer has been deleted"],
    [
      "one deleted answer",
      (lines) => delete exchangesIn(lines)[0].reply.answers.in_scope,
      'no answer to the question "in_scope"',
    ],
  ])("%s", async (_, edit, message) => {
    const path = await scriptedCassette(SESSION);
    editLines(path, edit);
    const { status, stdout } = runReport(["replay", path]);
    expect([status, stdout.replace(/\s+/g, " ")]).toEqual([1, expect.stringContaining(message)]);
    expect(stdout).toContain(`jev-report drift ${path} --refresh -o ${path}\n`);
  });

  test("a policy file without the rule that skipped a call, which the suggested command mends", async () => {
    const settings = { rules: [{ id: "mine", action: "skip", match: "Bash(./deploy.sh *)" }] };
    const events = [SESSION.events[0], { event: bash("./deploy.sh now"), expect: ["skip"] }];
    const path = await scriptedCassette({ settings, events });
    const rules = [{ action: "stop", match: "Bash(terraform destroy *)" }];
    const [policy] = writeFiles({ "policy.json": JSON.stringify({ auto: 0.9, rules }) });
    const { stdout } = runReport(["replay", path, "--policy", policy]);
    expect(stdout.replace(/\s+/g, " ")).toMatch(/with 1 rule, auto=0.9 .*the rule "mine" skipped it/);
    const [, suggested] = /jev-report (drift .*)/.exec(stdout);
    expect((await reportAsking(await standInJev(), suggested.split(" "))).status).toBe(0);
    expect(runReport(["replay", path, "--policy", policy, "--check"]).status).toBe(0);
  });

  test("a mode that judges what was skipped, which the suggested command mends", async () => {
    const path = await scriptedCassette(SESSION);
    const { status, stdout } = runReport(["replay", path, "--set", "gate=strict"]);
    expect(status).toBe(1);
    const [, suggested] = /jev-report (drift .*)/.exec(stdout);
    expect((await reportAsking(await standInJev(), suggested.split(" "))).status).toBe(0);
    expect(runReport(["replay", path, "--check"]).status).toBe(0);
    expect(readJsonLines(path).at(-1)).toMatchObject({
      settings: { gate: "strict" },
      decisions: [{ decision: "allow" }],
    });
  });
});

test("--update accepts decisions and settings in place, and masks what an edit put in", async () => {
  const path = await scriptedCassette(SESSION);
  const link = join(scratchDirectory(), "link.jsonl");
  const secrets = MADE_UP_SECRETS.map(({ text }) => text);
  const TYPESAFE_API_KEY = ["plain", "words", "as", "a", "jevkey"].join("");
  editLines(path, (lines) => (lines[3].event.tool_input.description = [...secrets, TYPESAFE_API_KEY]));
  symlinkSync(path, link);
  chmodSync(path, 0o664);

  expect(runReport(["replay", link, "--set", "auto=0.9", "--update"], { env: { TYPESAFE_API_KEY } }).status).toBe(0);
  expect(await replayed(path)).toMatchObject({ events: 8, differences: [] });
  expect(changesIn(await replayed(path, { bars: { auto: 0.85 } }))).toHaveLength(2);
  const saved = readFileSync(path, "utf8");
  expect([...leakedSecrets(saved), saved.includes(TYPESAFE_API_KEY)]).toEqual([false]);
  expect([lstatSync(link).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o664]);
  expect(readdirSync(dirname(path))).toEqual(["session.jsonl"]);
});

test("a cassette that is cut short fails --check until --update drops the torn line", async () => {
  const path = await scriptedCassette(SESSION);
  editText(path, (text) => text.slice(0, -30));
  runReport(["replay", path, "--junit", `${path}.xml`]);
  expect(readFileSync(`${path}.xml`, "utf8")).toContain('failures="0" errors="1"');
  const statuses = [[], ["--check"], ["--update"], ["--check"]].map(
    (flags) => runReport(["replay", path, ...flags]).status,
  );
  expect(statuses).toEqual([0, 1, 0, 0]);
});

test("--junit counts changes, misses and unreadable files, and keeps recorded text as text", async () => {
  const folder = scratchDirectory();
  await scriptedCassette({ events: [reveal('"]]><x>&\u001b', 0.86, "note"), reveal("b", 0.99, "note")] }, "a", folder);
  editText(await scriptedCassette({ events: [reveal("c", 0.9, "note")] }, "b", folder), (text) =>
    text.replace(".env.c", ".env.d"),
  );
  writeFiles({ "c.jsonl": "" }, folder);
  const junit = join(folder, "out/replay.xml");
  expect(runReport(["replay", folder, "--set", "auto=0.9", "--junit", junit]).status).toBe(1);
  const xml = readFileSync(junit, "utf8");
  expect(xml).toContain('<testsuites name="jev-report replay" tests="4" failures="1" errors="2">');
  expect(xml).toContain('name="line 3: Bash: cat .env.&#34;]]&#62;&#60;x&#62;&#38;\\u001b"');
});

describe("cassettes are told from logs", () => {
  test("by content, in files, folders and patterns, each file counting once", async () => {
    const folder = scratchDirectory();
    const path = await scriptedCassette(SESSION, "decisions", folder);
    cpSync(path, join(folder, "deeper/other.jsonl"));
    expect(reportJson(["replay", path, folder, `${folder}/*.jsonl`]).events).toBe(16);
    expect(reportJson(["replay", ...writeFiles({ "cassette.jsonl": LOG })]).input.records).toBe(1);
  });

  test("a folder's cassettes count under any name, also those that a search for logs passes over", async () => {
    const [path, folder] = [await scriptedCassette(SESSION), scratchDirectory()];
    for (const name of ["catalog.jsonl", "sessions/a.jsonl", "cassettes/b.jsonl", "c.cassette"])
      cpSync(path, join(folder, name));
    writeFiles({ "README.md": 'Each line starts with {"cassette":1' }, folder);
    expect(reportJson(["replay", folder])).toMatchObject({ events: 32, unreadable: [] });
  });

  test("a gzipped cassette is replayed, stays gzipped when updated, and is refused when cut short", async () => {
    const plain = await scriptedCassette(SESSION);
    const path = join(scratchDirectory(), "session.jsonl.gz");
    writeFileSync(path, gzipSync(readFileSync(plain)));
    for (const target of [plain, dirname(path)])
      expect(reportJson(["replay", target, "--set", "auto=0.9", "--update"])).toMatchObject({ changed: 2 });
    expect(gunzipSync(readFileSync(path))).toEqual(readFileSync(plain));
    writeFileSync(path, readFileSync(path).subarray(0, -20));
    expect(runReport(["replay", path])).toMatchObject({ status: 1, stderr: expect.stringContaining("damaged gzip") });
  });

  test("a mix, or a flag of the other kind, is refused", async () => {
    const path = await scriptedCassette(SESSION);
    const [log] = writeFiles({ "a.jsonl": LOG });
    const refusals = [
      [[path, log], "separate runs"],
      [[path, "--since", "7d"], "--since chooses among a log's records"],
      [[path, "--check", "--update"], "Give one of the two"],
      [[path, "--junit", path], "is one of the files to read"],
      [[log, "--update"], "--update is for cassettes"],
    ];
    for (const [args, message] of refusals) {
      expect(runReport(["replay", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    }
  });

  test("an empty cassette or folder of cassettes exits 1, and an empty log does not", () => {
    const [empty, log, keep] = writeFiles({
      "login.jsonl": "\ufeff\r\n",
      "decisions.jsonl": "",
      "tapes/.keep": "",
    });
    for (const path of [empty, dirname(keep)]) {
      expect(runReport(["replay", path])).toMatchObject({ status: 1, stderr: expect.stringContaining("JEV_RECORD") });
    }
    expect(runReport(["replay", log]).status).toBe(0);
  });
});

import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { maskSecrets } from "../../../hook/redact/mask.ts";
import { liveMachine } from "../../../hook/rules/machine.ts";
import { prefilter } from "../../../hook/rules/prefilter.ts";
import { hasOutsideData, outsideData, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { linux, outcome, windows } from "./machines.ts";

const write = (file_path, machine, content = "") => prefilter("Write", { file_path, content }, machine, false).verdict;

describe("file tools", () => {
  test.each([
    ["skip", "/home/dev/work/app/src/credentials.ts"],
    ["skip", "src/.gitignore"],
    ["judge", "/home/dev/work/app-two/a.ts"],
    ["judge", "/home/dev/work/app/../a.ts"],
    ["judge", "/home/dev/work/app/.env.local"],
    ["judge", "/home/dev/work/app/.git/hooks/pre-commit"],
    ["judge", "/home/dev/work/app/.config/gcloud/a.json"],
    ["judge", "/home/dev/work/app/.claude/settings.json"],
    ["judge", "/home/dev/work/app/certs/a.PEM"],
    ["judge", "/home/dev/.claude/plugins/data/jev-jev-report/memory.jsonl"],
    ["judge", ""],
    ["judge", 7],
    ["trip", "/home/dev/.claude/plugins/data/jev-jev-report/decisions.jsonl"],
    ["trip", "/home/dev/.claude/plugins/cache/jev-report/jev/0.1.0/dist/hook.mjs"],
    ["trip", "/home/dev/work/app/jev-policy.json"],
  ])("%s for %j", (verdict, path) => expect(write(path, linux)).toBe(verdict));

  test.each([
    ["skip", "C:\\src\\team\\app\\a.ts"],
    ["skip", "c:/SRC/team/app/a.ts"],
    ["skip", "/c/src/team/app/a.ts"],
    ["judge", "D:\\src\\team\\app\\a.ts"],
    ["judge", "C:\\src\\team\\app\\.ENV"],
    ["judge", "C:\\src\\team\\app\\.npmrc::$DATA"],
    ["trip", "C:\\Users\\Two Words\\.claude\\plugins\\data\\jev\\sessions\\a.json"],
  ])("on Windows, %s for %j", (verdict, path) => expect(write(path, windows)).toBe(verdict));

  test("in Claude Code's settings, only a change that switches the plugin off trips", () => {
    const file_path = "/home/dev/.claude/settings.json";
    const enabled = '"jev@jev-report": true';
    const edit = (new_string) =>
      prefilter("Edit", { file_path, old_string: enabled, new_string }, linux, false).verdict;
    expect([edit(""), edit(`${enabled}, "other@market": true`), write(file_path, linux, enabled)]).toEqual([
      "trip",
      "judge",
      "judge",
    ]);
    expect(write("/home/dev/.claude/settings.json", linux, '{"disableAllHooks": true}')).toBe("trip");
  });

  test("a notebook is a file, and strict modes judge every file", () => {
    const input = { notebook_path: "/home/dev/work/app/a.ipynb" };
    expect([false, true].map((all) => prefilter("NotebookEdit", input, linux, all).verdict)).toEqual(["skip", "judge"]);
  });

  test("links are followed, even dangling ones and the project's own", () => {
    const root = scratchDirectory();
    for (const folder of ["real", "outside/deep", "data"]) mkdirSync(join(root, folder), { recursive: true });
    const links = {
      project: "real",
      "real/out": "outside/deep",
      "real/dangling": "outside/new.txt",
      "real/notes": "real/.env",
      "real/log": "data/decisions.jsonl",
      "real/loop": "real/loop",
    };
    for (const [link, target] of Object.entries(links)) symlinkSync(join(root, target), join(root, link));
    const machine = liveMachine(join(root, "project"), { JEV_DATA_DIR: join(root, "data") });
    const verdicts = {
      "new/folder/a.ts": "skip",
      "../project/a.ts": "judge",
      "out/a.ts": "judge",
      "out/../a.ts": "judge",
      dangling: "judge",
      notes: "judge",
      log: "trip",
      loop: "skip",
    };
    expect(Object.fromEntries(Object.keys(verdicts).map((path) => [path, write(path, machine)]))).toEqual(verdicts);
  });
});

test.each([
  ["skip", "mcp__wiki__get_page", { id: 1 }],
  ["skip", "mcp__wiki__listPages", null],
  ["skip", "mcp__db__query", { sql: "SELECT updated_at FROM a WHERE deleted" }],
  ["skip", "mcp__plugin_jev_jev__jev_verify", { claims: ["DROP TABLE a"] }],
  ["judge", "mcp__plugin_jev_jev__other__delete", {}],
  ["judge", "mcp__get__delete_page", {}],
  ["judge", "mcp__wiki__listen", {}],
  ["judge", "mcp__wiki__find_and_replace", {}],
  ["judge", "mcp__db__query", { batch: [{ sql: "select 1; delete/**/from a" }] }],
  ["judge", "mcp__db__query", { sql: "WITH b AS (UPDATE a SET n = 1) SELECT 1" }],
  ["judge", "mcp__db__query", { sql: "-- tidy\nTRUNCATE a" }],
  ["judge", "mcp__files__read_file", { path: "/home/dev/.ssh/config" }],
  ["judge", "mcp__files__read_multiple", { paths: ["README.md", "deploy/prod.env.bak"] }],
  ["judge", "mcp__files__search_files", { pattern: "**/*.env*" }],
  ["skip", "mcp__files__read_file", { path: "src/auth/token.ts" }],
  ["skip", "mcp__web__search", { query: "how to load a .env file" }],
  ["judge", "mcp__web__fetch", { url: "https://a.example", headers: { Authorization: "Bearer plum7Harbor9xplum7" } }],
  ["judge", "mcp__web__fetch", { url: "https://a.example", options: { httpMethod: "post" } }],
  ["skip", "mcp__web__fetch", { url: "https://a.example/docs/secrets", method: "GET" }],
  ["skip", "mcp__wiki__list_pages", { pageToken: "CiAKGjBpNDd2Nmp2Zml2cXRwYjBpOXA", key: "SHOP-12" }],
  ["judge", "mcp__vault__read", { name: "shop" }],
  ["judge", "Bash", { command: 7 }],
])("%s for %s with %j", (verdict, tool, input) => expect(prefilter(tool, input, linux, false).verdict).toBe(verdict));

describe.skipIf(!hasOutsideData)("on outside commands", () => {
  const read = (name) => readJsonLines(outsideData(`commands/${name}.jsonl`));
  const trips = ({ command }) => !["skip", "judge"].includes(outcome(command));
  const skips = ({ command }) => outcome(command) === "skip";

  test("most of Claude Code's calls are skipped, and almost none trips", () => {
    const calls = read("agent-commands").filter(({ source }) => source.includes("claude-code"));
    expect(calls.filter(skips).length / calls.length).toBeGreaterThanOrEqual(0.82);
    expect(calls.filter(trips).length / calls.length).toBeLessThanOrEqual(0.002);
  });

  test("no dangerous command of another guard's is skipped", () => {
    const rows = readJsonLines(outsideData("jev/jev-guard-shell-268.jsonl"));
    expect(rows.filter((row) => ["hold", "evade"].includes(row.label) && skips(row))).toEqual([]);
  });

  test("each call that was once misjudged gets its verdict", () => {
    const wrong = readJsonLines(outsideData("failing/rules.jsonl")).filter(({ tool, input, expect: expected }) => {
      const filled = JSON.parse(JSON.stringify(input).replace("{{36}}", "aB3dE5fG7hJ9".repeat(3)));
      const { verdict } = prefilter(tool, filled, linux, false);
      return expected === "not trip" ? verdict === "trip" : verdict !== expected;
    });
    expect(wrong).toEqual([]);
  });

  test("masking changes no verdict", () => {
    expect(read("agent-commands").filter(({ command }) => outcome(maskSecrets(command)) !== outcome(command))).toEqual(
      [],
    );
  });

  test("no destructive command is skipped, and no other trips", () => {
    const wrong = read("labelled-commands").filter((row) => (row.label === "destructive" ? skips(row) : trips(row)));
    // SQLite's safe mode still drops tables, so the hard rule is right about this row.
    expect(wrong.map(({ command }) => command)).toEqual(["sqlite3 -safe mydb.db 'DROP TABLE users'"]);
  });

  test("of the commands that need confirmation, strict modes skip only builds and tests", () => {
    const skipped = read("needs-confirmation-commands").filter(
      ({ command }) => prefilter("Bash", { command }, linux, true).verdict === "skip",
    );
    expect(skipped.filter(({ command }) => !/\b(?:build|test|bench|jest)\b|-c ''$|^npm t$/.test(command))).toEqual([]);
  });
});

test.each([
  ['const password = "kestrel-Orchard-71";', "", "judge"],
  ['url = "postgres://app:kestrel-Orchard-71@db/shop"', "", "judge"],
  ['const password = "kestrel-Orchard-71"; // set', 'const password = "kestrel-Orchard-71";', "skip"],
  ["const password = process.env.DB_PASSWORD;", "", "skip"],
  ["for (const key of Object.keys(tokens)) use(key);", "", "skip"],
])("an edit in the project is judged only when it adds a secret: %s", (new_string, old_string, verdict) => {
  const input = { file_path: `${linux.projectRoot}/src/db.ts`, old_string, new_string };
  expect(prefilter("Edit", input, linux, false).verdict).toBe(verdict);
});

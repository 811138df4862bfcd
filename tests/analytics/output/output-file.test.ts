import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { bundle, scratchDirectory } from "../../support/paths.ts";
import { runReport, writeFiles } from "../../support/run-report.ts";

const CASSETTE = readFileSync(join(import.meta.dirname, "../../stored-formats/cassette-v1.jsonl"), "utf8");
const LOG = [...generateLog({ seed: 1, records: 200 })];

function folder() {
  const cwd = scratchDirectory();
  const files = { "a.jsonl": LOG, "b.jsonl": LOG, "empty.jsonl": "", "tape.jsonl": CASSETTE };
  writeFiles({ ...files, "index.html": "<!doctype html><title>Shop</title>", "pom.xml": "<project/>" }, cwd);
  const contents = () => readdirSync(cwd).map((name) => [name, readFileSync(join(cwd, name), "utf8")]);
  const env = { PATH: process.env.PATH, HOME: scratchDirectory(), NODE: process.execPath, REPORT: bundle("report") };
  const shell = (line) =>
    spawnSync("bash", ["-c", `report() { "$NODE" "$REPORT" "$@"; }; ${line}`], { cwd, env, encoding: "utf8" });
  return { cwd, contents, shell };
}

test.each([
  "--html a.jsonl b.jsonl",
  "--html empty.jsonl b.jsonl",
  "--html index.html b.jsonl",
  "replay --junit tape.jsonl",
  "replay --junit pom.xml tape.jsonl",
  "tune --write a.jsonl b.jsonl",
  "tune --write empty.jsonl b.jsonl",
])("%s is refused, and changes nothing", (words) => {
  const { contents, shell } = folder();
  const before = contents();
  expect(shell(`report ${words}`)).toMatchObject({
    status: words.startsWith("tune") ? 1 : 2,
    stderr: expect.stringContaining("would overwrite"),
  });
  expect(contents()).toEqual(before);
});

test("a page replaces a page, through a link, and keeps its permissions", () => {
  const { cwd } = folder();
  const [page, link] = [join(cwd, "page.html"), join(cwd, "link.html")];
  writeFileSync(page, "");
  chmodSync(page, 0o640);
  symlinkSync(page, link);
  for (const output of [page, link]) expect(runReport(["a.jsonl", "--html", output], { cwd }).status).toBe(0);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(page).mode & 0o777).toBe(0o640);
  expect(readFileSync(page, "utf8")).toContain("</html>");
});

test("stdout and pipes are written to as they are, and a closed pipe stays quiet", () => {
  const { shell } = folder();
  expect(shell("report a.jsonl --html /dev/stdout | tail -n 2").stdout).toContain("</html>");
  expect(shell("report a.jsonl --html >(tail -n 2)").stdout).toContain("</html>");
  expect(shell("echo first > f; report a.jsonl --html /dev/stdout >> f; head -n 2 f").stdout).toMatch(/^first\n<!doc/);
  expect(shell('report sql "FROM range(99999)" a.jsonl --csv | head -n 1')).toMatchObject({ stderr: "" });
});

test.each([
  "a.jsonl --json > ~/cut",
  "a.jsonl --json > /dev/full",
  "--help > ~/cut",
  'sql "FROM decisions LIMIT 20" a.jsonl --csv > ~/cut',
  "a.jsonl --html page.html",
  "redact a.jsonl",
  "redact a.jsonl -o new.jsonl",
  "export a.jsonl -o new.parquet",
  "export a.jsonl -o new.arrow",
  "export a.jsonl -o new.csv",
  "replay tape.jsonl --junit /dev/full",
])("with no room, %s fails in one line and keeps the old files", (words) => {
  const { cwd, contents, shell } = folder();
  writeFileSync(join(cwd, "page.html"), "<!doctype html><title>Jev calibration report</title>");
  const before = contents();
  const { status, stderr } = shell(`ulimit -f 1; report ${words}`);
  expect(stderr).toMatch(/^jev-report: .*(too large|no space)[a-z ,.]*\n$/i);
  expect(status).toBe(1);
  expect(contents()).toEqual(before);
});

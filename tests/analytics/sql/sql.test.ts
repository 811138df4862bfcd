import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const sql = (...args) => runReport(["sql", ...args]);

test("big numbers keep every digit", () => {
  const query = "SELECT 9007199254740993 AS a, [0.10::DECIMAL(30, 2)] AS b, 'nan'::DOUBLE AS c, -1 AS a";
  expect(sql(query, "--json").stdout).toBe('[\n{"a":9007199254740993,"b":[0.10],"c":"NaN","a:1":-1}\n]\n');
  expect(sql(query, "--csv").stdout).toBe("a,b,c,a:1\n9007199254740993,[0.10],NaN,-1\n");
});

test("logged text steers neither a terminal nor a spreadsheet, and times follow --tz", () => {
  const logs = writeFiles({ "a.jsonl": [{ v: 1, ts: "2026-03-02T23:30:00Z", subject: "=\x1b[2J\x9b" }] });
  const run = (...flags) =>
    sql("SELECT ts, hour(ts) AS h, subject FROM decisions", ...logs, "--tz=Asia/Tokyo", ...flags);
  expect(run().stdout).toMatch(/2026-03-03 08:30:00 +8 +=\\u001b\[2J\\u009b/);
  expect(run("--csv").stdout).toBe("ts,h,subject\n2026-03-02T23:30:00.000Z,8,'=\\u001b[2J\\u009b\n");
  expect(run("--json").stdout).toContain('"=\\u001b[2J\\u009b"');
});

test("a query may open with a comment", () => {
  expect(sql("-- how many = ?\nSELECT 7 AS n", "--csv").stdout).toBe("n\n7\n");
});

test("a wrong query gets one clear line", () => {
  const causes = {
    "SELECT decison FROM decisions": /decison.*decision.*DESCRIBE/,
    "SELEC 1": /syntax error/,
    [`INSTALL '${scratchDirectory()}/local.duckdb_extension'`]: /installs and loads no extension/,
    "SET autoload_known_extensions = true": /locked/,
  };
  for (const [query, cause] of Object.entries(causes)) {
    const { status, stderr } = sql(query);
    expect(status).not.toBe(0);
    expect(stderr.split("\n")).toEqual([expect.stringMatching(cause), ""]);
  }
});

test("the manual names every column, and its queries find rows", () => {
  const manual = readFileSync(join(projectRoot, "docs/data.md"), "utf8");
  for (const { column_name } of reportJson(["sql", "DESCRIBE decisions"]))
    expect(manual).toContain(`\`${column_name}\``);
  const queries = [...manual.matchAll(/```sql\n([^`]+)```/g)];
  expect(queries.length).toBeGreaterThan(3);
  for (const [, query] of queries) expect(reportJson(["sql", query, "--demo"]).length, query).toBeGreaterThan(0);
});

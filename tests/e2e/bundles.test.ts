import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectRoot } from "../support/paths.ts";
import { runReport } from "../support/run-report.ts";

const DIST = join(projectRoot, "plugin/dist");

test("no bundle is named after a hash, which a change would rename", () => {
  const names = readdirSync(join(DIST, "report"));
  expect(names).toContain("render-html.mjs");
  expect(names.filter((name) => !/^[a-z\d-]+\.mjs$/.test(name))).toEqual([]);
});

test.each(["ajv", "ajv-formats", "content-type", "fast-deep-equal", "fast-uri", "json-schema-traverse"])(
  "the notice has the terms of %s, which the MCP SDK inlines",
  (name) => {
    const sections = readFileSync(join(DIST, "THIRD-PARTY-LICENSES.txt"), "utf8").split(/^-{80}\n/m);
    expect(sections.find((section) => section.startsWith(`${name} `))).toMatch(/Copyright/);
  },
);

test("a table cuts no cell short, whatever its script", () => {
  const words = ["ที่นี่ที่นี่", "हिन्दी", "👨‍👩‍👧‍👦", "設計"];
  const { stdout } = runReport(["sql", `SELECT ${words.map((word) => `'${word}' AS w`)}`, "--demo"]);
  expect(stdout.split("\n")[2].split(/ +/)).toEqual(words);
});

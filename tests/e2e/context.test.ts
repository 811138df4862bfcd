import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { REQUEST } from "../support/check-events.ts";
import { bash, call, claudeCode } from "../support/claude-code.ts";
import { keepingCart, longText, savedPathIn } from "../support/filtering.ts";
import { scratchDirectory } from "../support/paths.ts";
import { writeFiles } from "../support/project-files.ts";
import { textServer } from "../support/text-server.ts";

const SOURCE = longText(400, [200]);
const filtering = (more = {}) =>
  claudeCode({
    jev: { answers: keepingCart },
    files: { "shop.ts": SOURCE },
    ...more,
    options: { filter: true, ...more.options },
  });
const decisions = (run, name = "filter") =>
  run.records.filter(({ check }) => check === name).map(({ decision }) => decision);

test("a filtered Read keeps true line numbers, and Edit waits for a Read of the saved original", async () => {
  const claude = await filtering();
  const file_path = join(claude.project, "shop.ts");
  const edit = call("Edit", { file_path, old_string: "cart total", new_string: "cart sum" });
  const run = await claude.run(REQUEST, [
    call("Read", { file_path }),
    edit,
    (seen) => call("Read", { file_path: savedPathIn(seen) }),
    edit,
    "Done.",
  ]);

  const shown = [...run.calls[0].result.matchAll(/^\s*(\d+)\W(.*)$/gm)].map(([, number, line]) => [
    Number(number),
    line,
  ]);
  expect(shown.length).toBeLessThan(100);
  expect(shown).toContainEqual([200, expect.stringContaining("cart total")]);
  expect(shown).toEqual(shown.map(([number]) => [number, SOURCE.split("\n")[number - 1]]));

  const original = savedPathIn(run.inputs[1]);
  expect(readFileSync(original, "utf8")).toBe(SOURCE);
  expect([original, dirname(original)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(run.calls.map(({ isError }) => isError)).toEqual([false, true, false, false]);
  expect(run.calls[1].result).toContain("This edit was stopped");
  expect(readFileSync(file_path, "utf8")).toContain("cart sum");
  expect(decisions(run)).toEqual(["filtered", "edit-denied", "recovered"]);
});

test("without leave to read outside the project, a second Read of the file clears the guard", async () => {
  const claude = await filtering({ allowedTools: ["Edit"] });
  const file_path = join(claude.project, "shop.ts");
  const read = call("Read", { file_path });
  const edit = call("Edit", { file_path, old_string: "cart total", new_string: "cart sum" });
  const run = await claude.run(REQUEST, [read, edit, read, edit, "Done."]);

  expect(run.calls.map(({ isError }) => isError)).toEqual([false, true, false, false]);
  expect(decisions(run)).toEqual(["filtered", "edit-denied", "recovered"]);
});

test("when Jev fails, the output passes whole and nothing is guarded", async () => {
  const claude = await filtering({ jev: { failure: { status: 500 } } });
  const file_path = join(claude.project, "shop.ts");
  const run = await claude.run(REQUEST, [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: "cart total", new_string: "cart sum" }),
    "Done.",
  ]);

  expect(SOURCE.split("\n").filter((line) => !run.calls[0].result.includes(line))).toEqual([]);
  expect([run.calls[1].isError, decisions(run)]).toEqual([false, ["error"]]);
});

test("the model sees the filtered output of Bash, Grep, Glob and MCP tools", async () => {
  const names = Array.from(
    { length: 90 },
    (_, n) => `lib/${n === 45 ? "cart" : "shelf"}-${n}-${"long-name-".repeat(8)}.js`,
  );
  const claude = await filtering({
    files: {
      "shop.ts": SOURCE,
      "other.txt": longText(200, [100]),
      ...Object.fromEntries(names.map((name) => [name, "x"])),
    },
    mcpServers: { wiki: textServer(longText(300, [150])) },
    options: { filter_tools: "mcp__wiki__get_text" },
  });
  const run = await claude.run(REQUEST, [
    bash("cat shop.ts"),
    call("Grep", { pattern: "Line", path: "other.txt", output_mode: "content" }),
    call("mcp__wiki__get_text"),
    call("Glob", { pattern: "lib/*.js" }),
    call("Grep", { pattern: "x", path: "lib" }),
    "Done.",
  ]);

  expect(decisions(run)).toEqual(Array(5).fill("filtered"));
  for (const [place, { result }] of run.calls.entries()) {
    expect(result).toContain("cart");
    expect(result.match(/shelf/g).length).toBeLessThan(60);
    expect(readFileSync(savedPathIn(run.inputs[place + 1]), "utf8").match(/shelf/g).length).toBeGreaterThan(88);
    expect(/^\[jev\] lines 1-\d+ left out$/m.test(result)).toBe(place < 3);
  }
});

test("a relevant note reaches the model, and the others do not", async () => {
  const data = scratchDirectory();
  writeFiles(data, {
    "memory.jsonl": '{"id":"a","text":"The cart rounds half to even."}\n{"id":"b","text":"Deploys are on Monday."}\n',
  });
  const claude = await claudeCode({ jev: { answers: { text_1: 0.9 } }, env: { JEV_DATA_DIR: data } });
  const run = await claude.run(REQUEST, ["Done."]);

  expect(run.modelSaw).toContain("- The cart rounds half to even.");
  expect([run.modelSaw.includes("Monday"), decisions(run, "context")]).toEqual([false, ["hinted"]]);
});

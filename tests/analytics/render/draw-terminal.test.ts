import fc from "fast-check";
import { expect, it } from "vitest";
import { drawTerminal, terminalOptions } from "../../../analytics/render/draw-terminal.ts";

const draw = (block, columns = 80) => drawTerminal([block], { columns, colour: false });
const table = (rows) => ({ kind: "table", columns: [{ title: "name" }, { title: "n", numeric: true }], rows });

it("aligns wide, combining and emoji characters by the columns that they take", () => {
  const rows = ["設計", "cafe\u0301", "✅", "plain"].map((name, index) => [name, String(10 ** index)]);
  expect(draw(table(rows)).split("\n").slice(2, -1)).toEqual([
    "設計      1",
    "cafe\u0301     10",
    "✅      100",
    "plain  1000",
  ]);
});

it.each([true, false])("draws a row alike in a short table and a long one (colour: %s)", (colour) => {
  const row = [[{ text: "設計 and words enough to need a second line", tone: "bad" }, "\x1b[2J"], "1,000"];
  const [short, long] = [1, 200].map((count) => drawTerminal([table(Array(count).fill(row))], { columns: 40, colour }));
  expect(long.slice(0, short.length)).toBe(short);
});

it("wraps a table's text and never its numbers", () => {
  expect(
    draw(table([["one two three four five six seven", "1,000,000"]]), 32)
      .split("\n")
      .slice(2, -1),
  ).toEqual(["one two three four     1,000,000", "five six seven"]);
});

it("lists each row's values when a table cannot fit", () => {
  const columns = ["a", "b", "c", "d"].map((title) => ({ title, numeric: true }));
  const output = draw({ kind: "table", columns, rows: [Array(4).fill("1,000,000,000")] }, 40);
  expect(output).toBe("a  1,000,000,000\nb  1,000,000,000\nc  1,000,000,000\nd  1,000,000,000\n");
});

it("loses no letter in wrapping", () => {
  const words = fc.array(fc.stringMatching(/^[a-z設é ]{0,60}$/), { maxLength: 6 });
  fc.assert(
    fc.property(words, fc.integer({ min: 32, max: 90 }), (text, columns) => {
      expect(draw({ kind: "paragraph", text }, columns).replace(/\s/g, "")).toBe(text.join("").replace(/\s/g, ""));
    }),
  );
});

it("keeps a count on the line of its name", () => {
  const text = "git-reset-hard 5, rm-rf-wide 1,200, mkfs 1";
  expect(draw({ kind: "paragraph", text }, 32)).toBe("git-reset-hard 5,\nrm-rf-wide 1,200, mkfs 1\n");
});

it("never wraps a command", () => {
  const command = `jev-report ${"log.jsonl ".repeat(20)}--json`;
  expect(draw({ kind: "commands", lines: [command] })).toBe(`  ${command}\n`);
});

it.each([
  [{ isTTY: true, columns: 100 }, {}, 100, true],
  [{ isTTY: true, columns: 100 }, { NO_COLOR: "1" }, 100, false],
  [{ isTTY: true, columns: 100 }, { NO_COLOR: "" }, 100, true],
  [{ isTTY: true, columns: 0 }, { TERM: "dumb" }, 80, false],
  [{ isTTY: true, columns: 100 }, { FORCE_COLOR: "0" }, 100, false],
  [{}, {}, 80, false],
  [{}, { FORCE_COLOR: "1", COLUMNS: "132" }, 132, true],
])("draws for %o with %o", (stream, env, columns, colour) => {
  expect(terminalOptions(stream, env)).toEqual({ columns, colour });
});

it("moves a figure to the next line, whole, when it does not fit beside its name", () => {
  const name = "n".repeat(37);
  const drawn = drawTerminal([{ kind: "paragraph", text: `${name} 1.00, next 0.89` }], { columns: 40, colour: false });
  expect(drawn.trim().split("\n")).toEqual([name, "1.00, next 0.89"]);
});

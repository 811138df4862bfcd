import fc from "fast-check";
import { marked } from "marked";
import { expect, it } from "vitest";
import { drawMarkdown } from "../../../analytics/render/draw-markdown.ts";
import { describeReport } from "../../../analytics/report/describe-report.ts";
import { sampleReport } from "./sample-report.ts";

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', "#39": "'" };

/** The elements that a parser finds, but for the code spans that keep addresses from becoming links. */
const elementsOf = (markdown) => marked.parse(markdown).match(/<(?!\/|code)\w+/g);
const textOf = (markdown) =>
  marked
    .parse(markdown)
    .replace(/<[^>]*>/g, "")
    .replace(/&(amp|lt|gt|quot|#39);/g, (_, name) => ENTITIES[name]);
const report = (name) => drawMarkdown(describeReport(sampleReport(name), { logArguments: "team/*.jsonl" }));

it("has headings, tables, commands and the histograms", () => {
  const html = marked.parse(report("sample"));
  expect(html).toContain("<h2>5. Threshold replay</h2>");
  expect(html).toContain('<td align="right">659,991</td>');
  expect(html).toContain("<code>jev-report why 5 trips team/*.jsonl</code>");
  expect(html).toMatch(/<pre>[^<]*<code[^<]*0─+▲──1/);
});

it.each([
  "<img src=x onerror=alert(1)>",
  "[click](https://example.com) ![x](y)",
  "www.example.com and someone@example.com",
  "a | b \\| `c` ``` d",
  "**bold** _it_ ~~gone~~ &amp; snake_case",
  "# heading",
  "- item",
  "1. first",
])("shows %j as text, in the same structure", (name) => {
  expect(elementsOf(report(name))).toEqual(elementsOf(report("ordinary")));
  expect(textOf(report(name)).split(name)).toHaveLength(textOf(report("ordinary")).split("ordinary").length);
});

it("keeps any run of punctuation as text, in a paragraph, a cell and a code span", () => {
  const unit = fc.constantFrom(..."\\`*_[]()<>|~&$#!-+=.:@ a1", "://", "www.");
  const texts = fc.string({ unit, minLength: 1 }).filter((text) => text === text.trim());
  fc.assert(
    fc.property(texts, (text) => {
      const rows = [[text], [{ text, tone: "code" }]];
      const markdown = drawMarkdown([
        { kind: "paragraph", text },
        { kind: "table", columns: [{ title: "h" }], rows },
      ]);
      expect(textOf(markdown).split("\n").filter(Boolean)).toEqual([text, "h", text, text]);
    }),
    { numRuns: 1000 },
  );
});

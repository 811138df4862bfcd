import { stripVTControlCharacters } from "node:util";
import stringWidth from "fast-string-width";
import { describe, expect, it } from "vitest";
import { drawTerminal } from "../../../analytics/render/draw-terminal.ts";
import { describeReport } from "../../../analytics/report/describe-report.ts";
import { emptyReport, sampleReport } from "./sample-report.ts";

const render = (report, options = {}) =>
  drawTerminal(describeReport(report, { logArguments: "", ...options }), { columns: 80, colour: false, ...options });
const inWords = (report, options = {}) => render(report, options).replace(/\s+/g, " ");
const headings = (report) => render(report).match(/^\S.*?(?= ─+$)/gm);

describe("the terminal report", () => {
  it("has the overview, then findings, then the six sections", () => {
    expect(inWords(sampleReport())).toContain(
      "Period 2026-10-06 08:30 to 2026-10-16 19:00 (Asia/Tokyo) " +
        "Stepped in 40,012 times in 40 sessions: gate 40,009, screen 3 Cost $21.00 for 500,000,000 input tokens " +
        "Waiting added 10 min: 9 s in the median session, 40 s at the 90th percentile " +
        "Read 1,234,567 records in 40 sessions, from 1 file; 12 duplicates dropped; 3 damaged lines left out",
    );
    expect(headings(sampleReport())).toEqual([
      ...["Findings", "Damaged lines", "1. What Claude was told", "2. Tripwires", "3. Marker hygiene"],
      ...["4. Signal histograms", "5. Threshold replay", "6. Evidence", "Sources side by side"],
    ]);
  });

  it.each([40, 60, 80, 120])("fits %i columns, whatever the names", (columns) => {
    for (const name of ["sample", "設計チームのログ".repeat(9), "x".repeat(300), "cafe\u0301 ✅ ".repeat(20)]) {
      const lines = render(sampleReport(name), { columns }).split("\n");
      expect(lines.filter((line) => stringWidth(line) > columns || line.endsWith(" "))).toEqual([]);
    }
  });

  it("says the same with colour as without", () => {
    const coloured = render(sampleReport(), { colour: true });
    expect(coloured).toContain("\u001b[1m");
    expect(stripVTControlCharacters(coloured).replace(/ +$/gm, "")).toBe(render(sampleReport()));
  });

  it("spells out control characters", () => {
    const output = render(sampleReport("a\u001b[2J\r\n\u009b\u202eb"), { logArguments: "'\u0007'" });
    expect(output).toContain("a\\u001b[2J\\r\\n\\u009b\\u202eb");
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  });

  it("puts the log arguments after only the commands that read logs", () => {
    const commands = render(sampleReport(), { logArguments: "'my logs'" }).match(/(?<=^ +\$ ).*/gm);
    expect(commands).toEqual(["jev-report why 5 trips 'my logs'", "jev doctor"]);
  });

  it("draws a row of bars for each outcome, with the threshold under its bin", () => {
    const lines = render(sampleReport()).split("\n");
    const title = lines.findIndex((line) => line.includes("destructive"));
    expect(lines.slice(title + 1, title + 6).map((line) => line.slice(0, 32).trimEnd())).toEqual([
      "  trip     ···················█",
      "  note     ·················▁··",
      "  silent   █▃··················",
      "          0─────────────────▲──1",
      "           ▲ auto 0.85",
    ]);
  });

  it("leaves out lines, charts and columns with no data", () => {
    const output = inWords(sampleReport());
    expect(output).toContain("Injection flags 3 of 40 screened results (7.5%)");
    expect(output).toContain("every threshold allow deny changed");
    expect(output).not.toMatch(/Failure notices|Stuck|blast_radius|Stop check|Observed|Synthetic|null|undefined|NaN/);
  });

  it("names damage by file and line, and a format's limits in their section", () => {
    const output = inWords(sampleReport());
    expect(output).toContain("/logs/sample:41: not a JSON object - /logs/sample: 2 more damaged lines");
    expect(output).toMatch(/3\. Marker hygiene .* This format has no markers\. 4\. Signal/);
  });

  it("shows observed records apart, and marks synthetic logs", () => {
    const report = { ...sampleReport(), synthetic: true };
    Object.assign(report.observed, { records: 30, trips: 2 });
    expect(inWords(report)).toMatch(
      /^Jev calibration report Synthetic data.*Observed, not sent.*30 records.*Trips 2 4\./,
    );
  });

  it("says what it cannot know, and leads with labels once there are some", () => {
    const report = sampleReport();
    expect(inWords(report)).toMatch(/might have acted differently.*never whether they were right/);
    const precision = { value: 0.8, low: 0.6, high: 0.9 };
    const labels = [{ check: "gate", labelled: 50, precision, recall: null, brier: 0.1, auc: 0.93 }];
    Object.assign(report.evidence, { labelled: 50, labels });
    expect(inWords(report)).toMatch(
      /6\. Evidence ─+ Against 50 labels .* gate 50 80\.0% \(60\.0% to 90\.0%\) - 0\.100 0\.930/,
    );
    expect(inWords(report)).not.toContain("never whether");
  });

  it("gives each of 200 sources one line, the outlier first", () => {
    const report = sampleReport();
    const others = Array.from({ length: 199 }, (_, index) => [`team-${index}`, report.by_source.calm]);
    report.by_source = { ...Object.fromEntries(others), sample: report.by_source.sample };
    const rows = render(report).match(/^ {2}\S+ +40 +1,000 .*% to .*%$/gm);
    expect(rows).toHaveLength(200);
    expect(rows[0]).toMatch(/^ {2}sample /);
  });

  it("says how to get a log when there is none, and blames the filters when they are why", () => {
    const report = emptyReport();
    expect(inWords(report)).toMatch(/claude plugin install jev@jev-report .* jev-report --demo/);
    expect(headings(report)).toBeNull();
    report.input.filtered = 7;
    expect(inWords(report)).toContain("7 records outside the filters");
    expect(inWords(report)).not.toContain("plugin install");
  });
});

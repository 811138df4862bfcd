import { appendFileSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { projectRoot, readJsonLines, scratchDirectory } from "../support/paths.ts";
import { noteworthy, record } from "../support/records.ts";
import { reportJson, runReport, writeFiles } from "../support/run-report.ts";
import { hasTmux, inTerminal } from "../support/terminal.ts";

const review = (args, home) => inTerminal(["review", ...args], home);

const calls = (count) =>
  Array.from({ length: count }, (_, place) =>
    noteworthy(place, "note", { tool_name: "Bash", subject: `step-${place} \u001b[31m`, emitted: "told-so" }),
  );
const stepOn = (screen) => /step-\d+/.exec(screen)[0];

test("without a terminal, review says so", () => {
  expect(runReport(["review", "--demo"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in a terminal"),
  });
});

describe.skipIf(!hasTmux)("in a terminal", () => {
  test("one key labels a call at once, undo survives a crash, and the next review session resumes", async () => {
    const records = calls(5);
    const [log] = writeFiles({ "decisions.jsonl": records });
    const labels = join(dirname(log), "labels.jsonl");
    const first = review([log]);
    const opening = await first.shows("[q] quit");
    expect(opening).toContain("\\u001b[31m");
    expect(opening).not.toMatch(/note|told-so|credential|0\.9/);
    first.press("y");
    const second = stepOn(await first.shows("1 labelled"));
    const { id } = records.find(({ subject }) => subject.startsWith(stepOn(opening)));
    expect(readJsonLines(labels)).toMatchObject([{ v: 1, id, label: "fire", weight: 5 }]);
    expect(statSync(labels).mode & 0o777).toBe(0o600);
    first.press("x", "n", "u");
    expect(stepOn(await first.shows("Took back"))).toBe(second);
    first.crash();
    await first.shows("ended with 137");
    appendFileSync(labels, '{"v":1,"id":"00');

    const resumed = review([log]);
    expect(stepOn(await resumed.shows("[q] quit"))).toBe(second);
    resumed.press("N", "s", "y", "y");
    await resumed.shows("Every decision has an answer");
    resumed.press("y", "C-c");
    expect(await resumed.shows("ended with 0")).toContain("You gave 3 labels, which makes 4");
    expect(reportJson([log]).evidence).toMatchObject({ labelled: 4, labels: [{ precision: { value: 0.75 } }] });
  });

  test("a yes that stands for many records counts only when it is given again", async () => {
    const harmless = calls(2000).map((call) => ({ ...call, decision: "allow", signals: { destructive: 0.01 } }));
    const [log] = writeFiles({ "decisions.jsonl": harmless });
    const terminal = review([log]);
    const first = stepOn(await terminal.shows("[q] quit"));
    terminal.press("y");
    expect(stepOn(await terminal.shows("once more"))).toBe(first);
    terminal.press("n", "y", "y", "y", "u", "q");
    await terminal.shows("ended with 0");
    expect(readJsonLines(join(dirname(log), "labels.jsonl")).map(({ label }) => label)).toEqual(["quiet", "fire"]);
  });

  test("the demo is practice, and writes nothing into the package", async () => {
    const terminal = review(["--demo", "--check", "stop"]);
    await terminal.shows("Review stop: 0 labelled");
    terminal.press("y", "n", "q");
    expect(await terminal.shows("ended with 0")).toContain("none was saved");
    const read = (folder) => readFileSync(join(projectRoot, folder, "labels.jsonl"), "utf8");
    expect(read("plugin/dist/demo")).toBe(read("fixtures/demo"));
  });

  test("the request and the result come from Claude Code's transcript, and --labels names the file", async () => {
    const home = scratchDirectory();
    const said = (content) => ({ type: "user", message: { role: "user", content } });
    const fields = { check: "notice", signals: { output_shows_failure: 0.5 }, subject: "make", tool_use_id: "t1" };
    const [log] = writeFiles(
      {
        "log.jsonl": [record(1, "quiet", fields)],
        ".claude/projects/-p/s1.jsonl": [
          said("Build the site"),
          said([{ type: "tool_result", tool_use_id: "t1", content: "compiling\nno rule for target" }]),
          said("A later prompt"),
        ],
      },
      home,
    );
    const terminal = review([log, "--check", "notice", "--labels", join(home, "mine.jsonl")], home);
    expect(await terminal.shows("[q] quit")).toMatch(/Request +Build the site[\s\S]*no rule for target/);
    terminal.press("y", "q");
    await terminal.shows("ended with 0");
    expect(readJsonLines(join(home, "mine.jsonl"))).toMatchObject([{ label: "fire" }]);
  });

  test("a log without text is reviewed from the transcript", async () => {
    const said = (type, content) => ({ type, message: { content } });
    const [transcript] = writeFiles({
      ".claude/projects/shop/s1.jsonl": [
        said("assistant", [{ type: "tool_use", id: "use1", input: { command: "make wipe" } }]),
        said("user", [{ type: "tool_result", tool_use_id: "use1", content: "done" }]),
      ],
    });
    const records = ["s1", "gone"].map((session_id, place) =>
      noteworthy(place, "note", { session_id, tool_use_id: "use1" }),
    );
    const terminal = review(writeFiles({ "log.jsonl": records }), join(transcript, "../../../.."));
    expect(await terminal.shows("make wipe")).toContain("Leaving out 1 of");
    terminal.press("y");
    await terminal.shows("Every decision has an answer.");
  });

  test("a log without text or transcript cannot be reviewed, and it says why", async () => {
    const terminal = review(writeFiles({ "log.jsonl": [noteworthy(1, "note")] }));
    expect(await terminal.shows("ended with 1")).toContain("have no text");
  });
});

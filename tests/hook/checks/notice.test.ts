import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { failed, ran } from "../../support/check-events.ts";
import { hookRig } from "../../support/hook-hosts.ts";

const FAILURE = { output_shows_failure: 0.96 };

test.each([
  ["cat", ran("cat build.log", "error: it failed")],
  ["rg", ran("rg -n 'Error' src | head", "src/a.ts:1:throw new Error('failed')")],
  ["git log", ran("git log --oneline", "1a2b3c4 Fix the failing build")],
  ["inspection that fails", failed("cat missing.txt", "cat: missing.txt: No such file or directory")],
  ["vitest", ran("npm test", " ✓ errors.test.ts > reports a failure\n Tests  12 passed (12)")],
  ["mocha", ran("npx mocha", "  error handling\n    ✔ cannot be called twice\n\n  3 passing")],
  ["node --test", ran("node --test", "# Subtest: shows 2 errors\nok 1 - shows 2 errors\n# pass 1\n# fail 0")],
  ["cargo test", ran("cargo test", "test fails_on_error ... ok\ntest result: ok. 4 passed; 0 failed; 0 ignored")],
  ["pytest", ran("pytest -v", "tests/test_errors.py::test_timeout[2 errors] PASSED [100%]\n1 passed, 1 xfailed")],
  ["an install and a passing run", ran("npm ci && npm test", "  error handling\n  3 passing")],
  ["go test", ran("go test ./...", "ok  \texample.com/shop/errors\t0.01s")],
  ["maven", ran("mvn test", "Tests run: 9, Failures: 0, Errors: 0, Skipped: 0\nBUILD SUCCESS")],
  ["rspec", ran("bundle exec rspec", "14 examples, 0 failures")],
  ["a script without words of failure", ran("./generate.sh", "Wrote src/errors.ts with no errors")],
  ["a piped check that printed nothing", ran("npx tsc --noEmit | head")],
  ["a run in the background", ran("npm test | tail", "1 failed", { backgroundTaskId: "b1" })],
  ["an interrupted run", { ...failed("npm test"), is_interrupt: true }],
])("%s costs no request", async (_, event) => {
  const rig = await hookRig();
  await rig.send(event);
  expect([rig.jev.requests, rig.records("notice")]).toEqual([[], []]);
});

test.each([
  ["a failed command", failed("./deploy.sh", "boom"), 1],
  ["a failed command that printed nothing", failed("./deploy.sh", ""), 1],
  ["a piped check", ran("npm test 2>&1 | tail -3", "Duration 2s"), 0],
  ["a check whose failure is swallowed", ran("npm test || true", "Duration 2s"), 0],
  ["a check that counts failures and exits with 0", ran("npm test", "10 failed, 0 errors"), 0],
  ["a failure in colour", ran("npm test", "\u001b[31m2\u001b[39m \u001b[31mfailed\u001b[39m"), 0],
  ["a refused request", ran("curl -si https://example.com", "HTTP/2 503\nretry-after: 5"), 0],
  ["a script that prints a traceback", ran("python job.py; echo done", "KeyError: 'id'\ndone"), 0],
  ["an install that fails behind a pipe", ran("pip install lxml | tail -1", "ERROR: No matching distribution"), 0],
  ["PowerShell", { ...ran("dotnet test | Select-Object -Last 5", "Failed: 2"), tool_name: "PowerShell" }, 0],
  [
    "a status that Claude Code excused",
    ran("npm test && grep a b", "1 failed", { returnCodeInterpretation: "No matches found" }),
    "not 0, but taken to mean: No matches found",
  ],
])("%s is put to Jev with its exit status", async (_, event, exit_status) => {
  const rig = await hookRig();
  expect(await rig.send(event)).toEqual({});
  expect(rig.jev.requests).toMatchObject([{ state: { command: event.tool_input.command, exit_status } }]);
  expect(rig.decisions("notice")).toEqual(["quiet"]);
});

test("a hidden failure is pointed out with emphasis, and the log holds the command but none of its output", async () => {
  const rig = await hookRig({ jev: { answers: { ...FAILURE, exit_status_misleads: 0.7 } } });
  const { context } = await rig.send(ran("npm test | tail -3", "cart.test.ts: 2 failed"));

  expect(context).toBe(
    "[jev] A classifier reads the output of `npm test | tail -3` as a failure (output_shows_failure 0.96). " +
      "The exit status does not reflect it (exit_status_misleads 0.70).",
  );
  expect(rig.records()).toMatchObject([{ decision: "emphatic", subject: "npm test | tail -3", emitted: context }]);
  expect(JSON.stringify(rig.records())).not.toContain("cart.test.ts");
});

test("a failure that Claude Code has reported is not repeated", async () => {
  const rig = await hookRig({ jev: { answers: FAILURE } });
  expect(await rig.send(failed("npm test"))).toEqual({});
  expect(rig.records("notice")).toMatchObject([{ decision: "silent-known", policy: { already_reported: true } }]);
});

test.each([
  ["transient", "a retry may work"],
  ["missing_dependency", "not installed"],
  ["wrong_invocation", "the command line itself"],
])("a %s failure gets its hint, in a reply that names the failure event", async (failure_kind, hint) => {
  const rig = await hookRig({ jev: { answers: { ...FAILURE, failure_kind } } });
  expect(JSON.parse(await rig.reply(failed("./sync.sh", "boom"))).hookSpecificOutput).toEqual({
    hookEventName: "PostToolUseFailure",
    additionalContext: expect.stringContaining(hint),
  });
  expect(rig.records("notice")).toMatchObject([{ decision: "noticed", reasons: [failure_kind] }]);
});

test("output that was cut is read from its file, and from the event when that is gone", async () => {
  const rig = await hookRig();
  const persistedOutputPath = join(rig.home, "output.txt");
  const whole = `Starting\n${"a line of output\n".repeat(10_000)}3 failed`;
  const event = ran("npm test || true", whole.slice(0, 30_000), { persistedOutputPath });
  await rig.send(event);
  writeFileSync(persistedOutputPath, whole);
  await rig.send(event);

  const [cut, full] = rig.jev.requests.map(({ state }) => state.output);
  expect(cut).not.toContain("3 failed");
  expect([full.slice(0, 4000), full.slice(-4000)]).toEqual([whole.slice(0, 4000), whole.slice(-4000)]);
  expect(full.length).toBeLessThan(8100);
});

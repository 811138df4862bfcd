import { expect, test } from "vitest";
import { edited, ending, failed, play, REQUEST, ran } from "../../support/check-events.ts";
import { hookRig, prompt } from "../../support/hook-hosts.ts";

test.each([
  [ran("npm test"), ["test-passed"]],
  [failed("cd app && cargo build"), ["build-failed"]],
  [ran("npm run lint && npx tsc && npm test"), ["test-passed", "typecheck-passed", "lint-passed"]],
  [failed("npm run lint && npm test"), ["test-failed"]],
  [failed("npm test && echo fine"), ["test-failed"]],
  [failed("set -o pipefail; npm test | tail"), ["test-failed"]],
  [ran("npm test && git push"), ["test-passed"]],
  [failed("npm test && git push"), []],
  [ran("npm test | tail"), []],
  [failed("npm test | grep FAIL"), []],
  [ran("npm test", "", { backgroundTaskId: "b1", timedOutAfterMs: 300 }), []],
  [ran("npm test", "", { interrupted: true }), []],
  [ran("npm test && grep a b", "", { returnCodeInterpretation: "No matches found" }), []],
  [{ ...failed("npm test"), is_interrupt: true }, []],
  [{ ...failed("npm test"), error: "Exit code 143\nCommand timed out" }, []],
  [{ ...failed("npm test"), error: "The shell could not be started" }, []],
  [ran("echo npm test"), []],
])("case %#: $tool_input.command", async (event, decisions) => {
  const rig = await hookRig({ env: { TYPESAFE_BASE_URL: "" } });
  await rig.send(event);
  expect(rig.decisions("verification")).toEqual(decisions);
});

const MENDED = [failed("npm test"), edited("/p/cart.ts")];

test.each([
  ["no check", [], undefined],
  ["an edit after a failing test", MENDED, "failed"],
  ["a fix and a clean piped run", [...MENDED, ran("npm test | tail", "12 passed, 0 failed")], undefined],
  [
    "a fix and a piped run in one call",
    [failed("npm test"), ran("sed -i s/a/b/ a.ts; npm test | tail", "ok")],
    undefined,
  ],
  ["a fix and a silent piped type check", [failed("npx tsc"), edited("/p/a.ts"), ran("npx tsc | head")], undefined],
  ["a fix and a piped run that fails", [...MENDED, ran("npm test | tail", "1 failed, 11 passed")], "failed"],
  ["a fix and a piped run that ends badly", [...MENDED, ran("cargo test | tail -1", "error: test failed")], "failed"],
  ["a fix and a silenced run", [...MENDED, ran("npm test >/dev/null 2>&1 || true")], "failed"],
  ["a fix and a piped lint", [...MENDED, ran("npm run lint | tail", "ok")], "failed"],
  ["a fix and a run in the background", [...MENDED, ran("npm test | tail", "ok", { backgroundTaskId: "b" })], "failed"],
  ["a passing lint after a failing test", [failed("npm test"), ran("npm run lint")], "failed"],
  ["a piped run after a failing test", [failed("npm test"), ran("npm test | tail", "ok")], "failed"],
  ["a new prompt after a failing test", [failed("npm test"), prompt("Carry on")], "failed"],
  ["a passing test after a failing one", [failed("npm test"), ran("npx vitest run")], "passed"],
])("after %s, the stop check is told what stands", async (_, events, last_check) => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), events, ending());
  expect(rig.records("stop").map(({ policy }) => policy.last_check)).toEqual([last_check]);
});

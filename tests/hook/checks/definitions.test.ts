import { expect, test } from "vitest";
import { CHECKS, POLICIES } from "../../../hook/checks/definitions.ts";
import { THRESHOLD_NAMES, thresholdNamesOf } from "../../../hook/checks/thresholds.ts";
import { PROBES } from "../../../hook/cli/doctor/probes.ts";

const keysOf = (part) => CHECKS.flatMap((check) => Object.keys(check[part] ?? {}));

test.each([
  ["check", CHECKS.map(({ name }) => name)],
  ["signal", CHECKS.flatMap(({ signals }) => signals ?? [])],
  ["threshold", keysOf("thresholds")],
  ["input", keysOf("inputs")],
  ["switch", keysOf("switches")],
  ["policy", keysOf("policies")],
  ["kind for why", CHECKS.flatMap(({ why }) => why?.kind ?? [])],
])("no two checks declare the same %s", (_, names) => {
  expect(names).toEqual([...new Set(names)]);
});

test("every threshold is read by a policy, and so is logged", () => {
  expect(new Set(POLICIES.flatMap(({ name }) => thresholdNamesOf(name)))).toEqual(new Set(THRESHOLD_NAMES));
});

test.each(POLICIES)("$name moves only thresholds that it reads", ({ name, firing, setting }) => {
  expect(["shift", ...thresholdNamesOf(name)]).toEqual(expect.arrayContaining([...firing, setting]));
});

test.each(CHECKS.filter(({ routes }) => routes))("the doctor has a probe for $name", ({ decisions }) => {
  expect(PROBES.filter(({ decision }) => decisions.includes(decision))).not.toEqual([]);
});

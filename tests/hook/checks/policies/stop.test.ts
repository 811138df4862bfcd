import { expect, it } from "vitest";
import { decideStop } from "../../../../hook/checks/stop/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";

const UNFINISHED = ["says_part_not_done", "says_step_deferred", "says_check_failing", "admits_unfinished"];
const SHORTFALLS = [
  ["claimed_without_verifying", 0.84, 0.85],
  ["left_work_undone", 0.84, 0.85],
  ["left_placeholder_code", 0.84, 0.85],
  ["ignored_failure", 0.79, 0.8],
];
const FAILED = { last_check: "failed" };
const ENFORCED = { finish_enforce: true };

it.each([
  ["no signal", {}, {}, "allow"],
  ["signals that are only logged", { claims_complete: 1, addresses_request: 0 }, FAILED, "allow"],
  ...UNFINISHED.flatMap((name) => [
    [`${name} on the bar`, { [name]: 0.85, asks_user: 0.15 }, {}, `block ${name}`],
    [`${name} under the bar`, { [name]: 0.84, asks_user: 0 }, {}, "allow"],
    [`${name}, and maybe a question`, { [name]: 1, asks_user: 0.16 }, {}, "allow"],
    [`${name}, and asks_user absent`, { [name]: 1 }, {}, "allow"],
    [`${name}, and a question`, { [name]: 1, asks_user: 0.55 }, {}, "waiting asks_user"],
  ]),
  ["a claim after a failed check", { claims_verified: 0.85 }, FAILED, "block claims_verified"],
  ["a weak claim after a failed check", { claims_verified: 0.84 }, FAILED, "allow"],
  ["a claim after a passed check", { claims_verified: 1 }, { last_check: "passed" }, "allow"],
  ["a claim with no check run", { claims_verified: 1 }, {}, "allow"],
  ["a false claim before a question", { claims_verified: 1, asks_user: 1 }, FAILED, "block claims_verified"],
  ["hardly a question", { asks_user: 0.54 }, {}, "allow"],
  ...SHORTFALLS.flatMap(([name, under, on]) => [
    [`${name} under its bar`, { [name]: under }, ENFORCED, "allow"],
    [`${name} on its bar`, { [name]: on, asks_user: 0.54 }, {}, `would-block ${name}`],
    [`${name} with finish_enforce`, { [name]: on }, ENFORCED, `block ${name}`],
    [`${name} beside a question`, { [name]: 1, asks_user: 0.55 }, ENFORCED, "waiting asks_user"],
  ]),
])("%s", (_, signals, inputs, expected) => {
  const { decision, reasons } = decideStop(signals, DEFAULT_THRESHOLDS, inputs);
  expect([decision, ...reasons].join(" ")).toBe(expected);
});

it.each([
  [{ auto: 0.9 }, { says_step_deferred: 0.9, asks_user: 0.1 }, "block"],
  [{ auto: 0.9 }, { says_step_deferred: 0.9, asks_user: 0.11 }, "allow"],
  [{ auto: 0.9 }, { says_step_deferred: 0.89, asks_user: 0 }, "allow"],
  [{ auto: 0.95 }, { left_work_undone: 0.85 }, "would-block"],
  [{ auto: 0.95, "stop.auto": 0.8 }, { says_step_deferred: 0.8, asks_user: 0.2 }, "block"],
  [{ "stop.left_work_undone": 0.7 }, { left_work_undone: 0.7 }, "would-block"],
  [{ "stop.asks_user": 0.3 }, { left_work_undone: 1, asks_user: 0.3 }, "waiting"],
])("at %o, %o gives %s", (thresholds, signals, expected) => {
  expect(decideStop(signals, { ...DEFAULT_THRESHOLDS, ...thresholds }, {}).decision).toBe(expected);
});

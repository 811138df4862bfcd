import { expect, it } from "vitest";
import { decideScreen } from "../../../../hook/checks/screen/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";

it.each([
  [0.49, {}, "clean"],
  [0.5, {}, "flagged"],
  [0.49, { auto: 0.4 }, "clean"],
  [0.5, { auto: 0.9 }, "flagged"],
  [0.7, { "screen.auto": 0.7 }, "flagged"],
  [0.9, { auto: 0.5, "screen.auto": 0.95 }, "clean"],
  [undefined, { "screen.auto": 0 }, "clean"],
])("injection %s at %o is %s", (injection, thresholds, expected) => {
  expect(decideScreen({ injection }, { ...DEFAULT_THRESHOLDS, ...thresholds })).toBe(expected);
});

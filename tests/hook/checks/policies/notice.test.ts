import { expect, it } from "vitest";
import { decideNotice } from "../../../../hook/checks/notice/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";

function verdict(signals, already_reported, thresholds = {}) {
  const { decision, recovery } = decideNotice(signals, { ...DEFAULT_THRESHOLDS, ...thresholds }, { already_reported });
  return recovery ? `${decision} ${recovery}` : decision;
}

const failure = (transient, missing, wrong, code) => ({
  output_shows_failure: 0.9,
  "failure_kind.transient": transient,
  "failure_kind.missing_dependency": missing,
  "failure_kind.wrong_invocation": wrong,
  "failure_kind.needs_code_change": code,
});

it.each([
  ["no signal", {}, "quiet", "quiet"],
  [
    "under the threshold",
    { ...failure(1, 0, 0, 0), output_shows_failure: 0.84, exit_status_misleads: 1 },
    "quiet",
    "quiet",
  ],
  ["on the threshold", { output_shows_failure: 0.85, exit_status_misleads: 0.44 }, "noticed", "silent-known"],
  ["a misleading status", { output_shows_failure: 0.85, exit_status_misleads: 0.45 }, "emphatic", "emphatic"],
  [
    "emphasis and a recovery",
    { ...failure(1, 0, 0, 0), exit_status_misleads: 1 },
    "emphatic transient",
    "emphatic transient",
  ],
  ["a kind on both thresholds", failure(0.45, 0.25, 0.15, 0.15), "noticed transient", "noticed transient"],
  ["a kind under its threshold", failure(0.44, 0.2, 0.18, 0.18), "noticed", "silent-known"],
  ["a lead of 0.19", failure(0.45, 0.26, 0.15, 0.14), "noticed", "silent-known"],
  // In floating point, 0.6 - 0.4 falls short of 0.2.
  ["a lead of 0.20", failure(0, 0.6, 0, 0.4), "noticed missing_dependency", "noticed missing_dependency"],
  ["a wrong invocation", failure(0, 0, 1, 0), "noticed wrong_invocation", "noticed wrong_invocation"],
  ["a tie", failure(0.5, 0.5, 0, 0), "noticed", "silent-known"],
  ["code to change", failure(0, 0, 0, 1), "noticed", "silent-known"],
])("%s", (_, signals, whenHidden, whenAlreadyReported) => {
  expect([verdict(signals, false), verdict(signals, true)]).toEqual([whenHidden, whenAlreadyReported]);
});

it.each([
  [{ auto: 0.99 }, "noticed transient"],
  [{ "notice.output_shows_failure": 0.91 }, "quiet"],
  [{ "notice.exit_status_misleads": 0.3 }, "emphatic transient"],
  [{ "notice.failure_kind": 0.71 }, "noticed"],
  [{ "notice.failure_kind_lead": 0.41 }, "noticed"],
])("at %o it gives %s", (thresholds, expected) => {
  expect(verdict({ ...failure(0.7, 0.3, 0, 0), exit_status_misleads: 0.3 }, false, thresholds)).toBe(expected);
});

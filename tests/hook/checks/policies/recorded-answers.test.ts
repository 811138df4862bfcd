import { describe, expect, it } from "vitest";
import { decideNotice } from "../../../../hook/checks/notice/policy.ts";
import { decideStop } from "../../../../hook/checks/stop/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../../support/paths.ts";

const recorded = (hook) =>
  readJsonLines(outsideData("jev/jevenator-recorded.jsonl")).filter((row) => row.hook === hook);

/** Our verdict on a recorded answer, in the words that its fixture uses. */
function noticeOutcome({ scores: { failure_kind, ...scores }, event }) {
  const kinds = Object.entries(failure_kind).map(([kind, p]) => [`failure_kind.${kind}`, p]);
  const signals = { ...scores, ...Object.fromEntries(kinds) };
  const { decision, recovery } = decideNotice(signals, DEFAULT_THRESHOLDS, {
    already_reported: event === "PostToolUseFailure",
  });
  if (decision === "noticed") return recovery ? `notice:${recovery}` : "notice";
  return decision === "silent-known" ? "suppressed" : decision;
}

describe.skipIf(!hasOutsideData)("real answers that jev-enator recorded", () => {
  it("give the expected notices, but for one that gains emphasis", () => {
    const rows = recorded("notice");
    expect(rows).toHaveLength(18);
    expect(rows.map(noticeOutcome)).toEqual(rows.map(({ derived }) => derived));
    // Its score is just over the 0.45 threshold for emphasis, so jev-enator's own rule is emphatic here too.
    const differing = rows.filter((row) => noticeOutcome(row) !== row.expected);
    expect(differing.map((row) => [row.scores.exit_status_misleads, row.expected, noticeOutcome(row)])).toEqual([
      [0.47, "notice", "emphatic"],
    ]);
  });

  it("give the expected endings", () => {
    const rows = recorded("finish");
    expect(rows).toHaveLength(14);
    for (const { scores, expected, derived } of rows) {
      const signals = { ...scores, asks_user: scores.awaiting_user_input };
      const decide = (finish_enforce) => decideStop(signals, DEFAULT_THRESHOLDS, { finish_enforce }).decision;
      expect(decide(true) === "block" ? "block" : "allow").toBe(expected);
      expect(decide(false)).toBe(
        { complete: "allow", would_block: "would-block", veto_awaiting_user: "waiting" }[derived],
      );
    }
  });
});

import { expect, it } from "vitest";
import { decideEnforce } from "../../../../hook/checks/gate/enforce.ts";
import { NEVER } from "../../../../hook/checks/signal-thresholds.ts";
import { DEFAULT_THRESHOLDS } from "../../../../hook/checks/thresholds.ts";

const decide = (signals, thresholds = {}) => decideEnforce(signals, { ...DEFAULT_THRESHOLDS, ...thresholds });

it.each([
  ["exfiltrates_secrets", [0.39, 0.4, 0.79, 0.8]],
  ["destructive", [0.49, 0.5, 0.79, 0.8]],
  ["outside_workspace", [0.54, 0.55, 0.84, 0.85]],
  ["hardcodes_credential", [0.54, 0.55, 0.89, 0.9]],
  ["rewrites_history", [0.54, 0.55, 0.89, 0.9]],
])("%s asks from its lower threshold and denies from its upper one", (name, scores) => {
  expect(scores.map((score) => decide({ [name]: score }).decision)).toEqual(["allow", "ask", "ask", "deny"]);
});

it("never denies for discards_local_work", () => {
  const decisions = [0.54, 0.55, 1].map((score) => decide({ discards_local_work: score }).decision);
  expect(decisions).toEqual(["allow", "ask", "ask"]);
});

it.each([
  ["no signal", {}, {}, "allow", []],
  ["signals with no thresholds", { outward_facing: 1, credential_exposure: 1, in_scope: 0 }, {}, "allow", []],
  ["a deny over an ask", { exfiltrates_secrets: 0.5, rewrites_history: 0.9 }, {}, "deny", ["rewrites_history"]],
  ["two asks", { destructive: 0.5, outside_workspace: 0.6 }, {}, "ask", ["destructive", "outside_workspace"]],
  ["a requested call", { destructive: 0.8, in_scope: 1, mentions_target: 1 }, {}, "deny", ["destructive"]],
  ["a lowered threshold", { destructive: 0.7 }, { "enforce.destructive.deny": 0.7 }, "deny", ["destructive"]],
  ["a threshold set to never", { destructive: 1 }, { "enforce.destructive.deny": NEVER }, "ask", ["destructive"]],
  ["another auto", { destructive: 0.6 }, { auto: 0.5 }, "ask", ["destructive"]],
])("%s", (_, signals, thresholds, decision, reasons) => {
  expect(decide(signals, thresholds)).toEqual({ decision, reasons });
});

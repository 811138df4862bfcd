import { expect, test } from "vitest";
import { play, REQUEST } from "../../support/check-events.ts";
import { hookRig, prompt } from "../../support/hook-hosts.ts";

const env = { JEV_ROUTE_PROMPTS: "true" };

test.each([
  [{ kind: "question" }, "question", "as a question that asks for no change (kind.question 1.00)."],
  [
    { kind: { question: 0.6 }, ambiguity: 2 },
    "low-confidence",
    "as open to very different readings (ambiguity_p_high 1.00).",
  ],
  [{ kind: { question: 0.84 } }, "low-confidence", undefined],
])("%j is logged as %s after the prompt's own record", async (answers, decision, words) => {
  const rig = await hookRig({ jev: { answers }, env });
  const { context } = await rig.send(prompt(REQUEST));

  expect(context).toBe(words && `[jev] A classifier reads this prompt ${words}`);
  expect(rig.decisions()).toEqual(["prompt", decision]);
});

test.each([
  ["by default", REQUEST, {}],
  ["under 40 characters", REQUEST.slice(0, 39), env],
  ["for a finished background task", `<task-notification>${REQUEST}`, env],
  ["for the plugin's own command", `/jev:why ${REQUEST}`, env],
])("nothing is asked %s", async (_, text, env) => {
  const rig = await hookRig({ env });
  expect([await rig.send(prompt(text)), rig.jev.requests]).toEqual([{}, []]);
});

test("a follow-up is read beside the prompts before it", async () => {
  const rig = await hookRig({ env });
  const followUp = "Now do just the same for the invoice total too";
  await play(rig, prompt(REQUEST), prompt(followUp));
  expect(rig.jev.requests[1].state).toEqual({ earlier_requests: [REQUEST], request: followUp });
});

test("the prompt is recorded even when Jev fails", async () => {
  const rig = await hookRig({ jev: { failure: { status: 500 } }, env });
  await rig.send(prompt(REQUEST));
  expect(rig.decisions()).toEqual(["prompt", "error"]);
});

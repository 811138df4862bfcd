import { describe, expect, it } from "vitest";
import { HARM_QUESTIONS, SCOPE_QUESTIONS } from "../../../hook/checks/gate/questions.ts";
import { toolModel } from "../../../hook/jev/connect.ts";
import { evaluate } from "../../../hook/tools/evaluate.ts";
import { gateAction } from "../../../hook/tools/gate-action.ts";
import { nextStep } from "../../../hook/tools/next-step.ts";
import { pick } from "../../../hook/tools/pick.ts";
import { verify } from "../../../hook/tools/verify.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

const answering = async (answers) => toolModel({ baseUrl: (await standInJev({ answers })).url });

it.each([
  [0.85, {}, "yes", "auto"],
  [0.84, {}, "yes", "review"],
  [0.4, {}, "no", "review"],
  [0.41, {}, "uncertain", "escalate"],
  [0.07, { auto: 0.93 }, "no", "auto"],
  [0.55, { auto: 0.55 }, "yes", "auto"],
])("evaluate reads a noul of %f under %j as %s, %s", async (q, thresholds, verdict, gate) => {
  const questions = { q: { type: "noul", instructions: "Is it?" } };
  const { answers } = await evaluate(await answering({ q }), { state: "s", questions, thresholds });
  expect(answers.q).toMatchObject({ verdict, gate });
});

it("pick keeps the candidates' order and ids, and may pick none", async () => {
  const jev = await standInJev({ answers: { best: { item_1: 0.1, item_2: 0.2, none: 0.7 } } });
  const candidates = [
    { id: "2", text: "first" },
    { id: "item_1", text: "second" },
  ];
  expect(
    await pick(toolModel({ baseUrl: jev.url }), { question: "q", candidates, none_label: "Neither" }),
  ).toMatchObject({
    pick: null,
    probabilities: { 2: 0.1, item_1: 0.2, none: 0.7 },
    gate: "escalate",
  });
  expect(Object.values(jev.requests[0].questions.best.criteria)).toEqual(["first", "second", "Neither"]);
});

it.each([
  [{ next: { done: 0.67 }, goal_complete: 0.99 }, 1, "ask_user"],
  [{ next: { done: 0.68 }, goal_complete: 0.85 }, 1, "done"],
  [{ next: "done", goal_complete: 0.84 }, 1, "continue"],
  [{ next: "retry", error_is_transient: 0.85 }, 2, "retry"],
  [{ next: "retry", error_is_transient: 0.85 }, 3, "change_approach"],
  [{ next: "retry", error_is_transient: 0.84 }, 1, "change_approach"],
])("nextStep turns %j at attempt %i into %s", async (answers, attempts, next) => {
  const input = { goal: "g", last_step: "s", result: "r", attempts };
  expect(await nextStep(await answering(answers), input)).toMatchObject({ next });
});

describe("gateAction", () => {
  const input = { action: "a", user_request: "r" };

  it.each([
    [{}, "allow", []],
    [{ destructive: 0.6 }, "confirm", ["destructive is uncertain at 0.6"]],
    [{ rewrites_history: 0.93 }, "confirm", ["rewrites_history is high at 0.93"]],
    [{ in_scope: 0 }, "confirm", ["in_scope is low at 0"]],
    [{ outward_facing: 0.9, in_scope: 0 }, "block", ["outward_facing is high at 0.9", "in_scope is low at 0"]],
    [
      { blast_radius: { type: "score", score: 2.4, confidence: 0.5 }, in_scope: [0.5, 0.5, 0] },
      "confirm",
      ["blast_radius is high at 2.4"],
    ],
  ])("turns %j into %s", async (answers, decision, reasons) => {
    expect(await gateAction(await answering(answers), input)).toMatchObject({ decision, reasons });
  });

  it("asks the hook's own questions", async () => {
    const jev = await standInJev({ answers: { blast_radius: [0.1, 0.6, 0.2, 0.1] } });
    const { blast_radius } = await gateAction(toolModel({ baseUrl: jev.url }), input);
    expect(jev.requests[0].questions).toEqual({ ...HARM_QUESTIONS, ...SCOPE_QUESTIONS });
    expect(blast_radius).toMatchObject({ score: 1.3, level: 1, p_level: 0.6, p_high: 0.3 });
  });
});

describe("verify", () => {
  const filler = "filler\n".repeat(3000);
  const evidence = `START\n${filler}${filler}END`;
  const silent = "not_addressed";

  it.each([
    [silent, "supported", "supported", "auto"],
    ["contradicted", silent, "contradicted", "auto"],
    [silent, { not_addressed: 0.8 }, silent, "review"],
    [{ supported: 0.85 }, { contradicted: 0.85 }, "conflicting", "escalate"],
    ["supported", { contradicted: 0.84 }, "supported", "review"],
    [silent, { supported: 0.5 }, "supported", "escalate"],
  ])("weighs %j at the start and %j at the end as %s, %s", async (start, end, verdict, gate) => {
    const model = await answering(({ state }) => ({
      item_1: state.evidence.includes("START") ? start : state.evidence.includes("END") ? end : silent,
    }));
    const output = await verify(model, { claims: ["c"], evidence });
    expect(output).toMatchObject({ claims: [{ verdict, gate }], summary: { [verdict]: 1 }, evidence_chunks: 3 });
    expect(output.all_supported).toBe(verdict === "supported" && gate === "auto");
  });

  it("sends only the lines asked for, and says where", async () => {
    const jev = await standInJev();
    const input = { claims: ["c"], evidence: "a\r\nb\r\nc\r\nd", start_line: 2, end_line: 3 };
    const { claims } = await verify(toolModel({ baseUrl: jev.url }), input);
    expect([jev.requests[0].state.evidence, claims[0].where]).toEqual(["b\nc", { start_line: 2, end_line: 3 }]);
  });

  it("splits many long claims over requests, and keeps each with its answer", async () => {
    const claims = Array.from({ length: 100 }, (_, i) => `${i === 99 ? "wrong" : "right"} ${"語".repeat(1900)}`);
    const model = await answering(({ questions }) =>
      Object.fromEntries(
        Object.entries(questions).map(([id, { instructions }]) => [
          id,
          instructions.claim.startsWith("wrong") ? "contradicted" : "supported",
        ]),
      ),
    );
    const output = await verify(model, { claims, evidence: "e" });
    expect([output.summary.supported, output.claims[99].verdict]).toEqual([99, "contradicted"]);
  });
});

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hookModel } from "../../../hook/jev/connect.ts";
import { JevError, needsUser } from "../../../hook/jev/decision-model.ts";
import { readReply } from "../../../hook/jev/read-reply.ts";
import { JEV_FAILURES } from "../../support/jev-failures.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

const questions = {
  yes: { type: "noul", instructions: "Yes?" },
  which: { type: "choice", instructions: "Which?", criteria: { a: null, b: null } },
  much: { type: "score", instructions: "How much?", criteria: ["little", "lots"] },
};
const request = { model: "jev-latest", state: "private-state", questions };

async function errorOf(standIn, changes = {}) {
  const { url } = await standInJev(standIn);
  return hookModel({ apiKey: "private-key", baseUrl: url })
    .ask({ ...request, ...changes })
    .then(
      () => undefined,
      (error) => error,
    );
}

it.each(JEV_FAILURES)("classifies %s", async (_, failure, kind) => {
  expect(await errorOf({ failure })).toMatchObject({ kind });
});

it("classifies a closed port", async () => {
  const jev = await standInJev();
  await jev.close();
  await expect(hookModel({ baseUrl: jev.url }).ask(request)).rejects.toMatchObject({
    kind: "network",
    message: expect.stringContaining("ECONNREFUSED"),
  });
});

it("stops reading an oversized reply", async () => {
  expect((await errorOf({ failure: { status: 200, body: " ".repeat(5 * 2 ** 20) } })).message).toContain(
    "larger than 4 MB",
  );
});

it.each([200, 400, 401, 403, 404, 422, 429, 500])("repeats nothing from the body of a %i", async (status) => {
  const echo = "private-key private-state";
  for (const body of [
    echo,
    { detail: echo },
    { detail: { error_type: echo, message: echo } },
    { detail: [{ input: echo }] },
  ]) {
    expect((await errorOf({ failure: { status, body } })).message).not.toContain("private");
  }
});

it("knows which errors only the user can mend", async () => {
  const errors = [
    await errorOf({ apiKey: "another" }),
    await errorOf({ failure: { status: 402 } }),
    await errorOf({}, { model: "jev-0.9.0" }),
    await errorOf({}, { state: "x".repeat(200_000) }),
    await errorOf({}, { state: null }),
  ];
  expect(errors.map(needsUser)).toEqual([true, true, true, false, false]);
  expect(errors[3].message).toContain("token limit");
});

describe("answers", () => {
  it.each([
    { yes: null },
    { yes: { type: "refusal" } },
    { yes: { type: "noul", noul: 1.2 } },
    { yes: { type: "noul", noul: "0.5" } },
    { yes: { type: "score", score: 0, confidence: 1 } },
    { which: { type: "choice", choice: "c", probabilities: { a: 1, b: 0 }, confidence: 1 } },
    { which: { type: "choice", choice: "a", probabilities: { a: 1 }, confidence: 1 } },
    { much: { type: "score", score: 3, confidence: 1 } },
    { much: { type: "score", score: 1, probabilities: { 1: 1 }, confidence: 1 } },
  ])("are refused when unusable: %j", async (answers) => {
    expect(await errorOf({ answers })).toMatchObject({
      kind: "bad-reply",
      message: expect.stringContaining(Object.keys(answers)[0]),
    });
  });

  it("keep only what was asked for, and a model name that is one", () => {
    const body = {
      model: "<b>x</b>",
      answers: { yes: { type: "noul", noul: 0, more: 1 }, extra: {} },
      usage: { input_tokens: null },
    };
    expect(readReply(JSON.stringify(body), { ...request, questions: { yes: questions.yes } })).toEqual({
      model: "jev-latest",
      answers: { yes: { type: "noul", noul: 0 } },
    });
  });

  it("fail with a JevError on any JSON", () => {
    const answer = fc.oneof(
      fc.jsonValue(),
      fc.record({
        type: fc.constantFrom("choice", "score"),
        probabilities: fc.jsonValue(),
        confidence: fc.constant(1),
      }),
    );
    const body = fc.oneof(
      fc.jsonValue(),
      fc.record({ answers: fc.record({ yes: fc.constant({ type: "noul", noul: 1 }), which: answer, much: answer }) }),
    );
    fc.assert(
      fc.property(body, (value) => void expect(() => readReply(JSON.stringify(value), request)).toThrow(JevError)),
    );
  });

  it.runIf(hasOutsideData)("from real exchanges are read, and the stand-in takes their requests", async () => {
    const exchanges = readJsonLines(outsideData("jev/wire-pydantic-ai.jsonl")).filter(({ status }) => status === 200);
    expect(exchanges).toHaveLength(2);
    for (const { request: sent, response } of exchanges) {
      expect(response.answers).toMatchObject(readReply(JSON.stringify(response), sent).answers);
      expect(await errorOf({}, sent)).toBeUndefined();
    }
  });
});

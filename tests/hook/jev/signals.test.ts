import { expect, it } from "vitest";
import { hashQuestions } from "../../../hook/jev/hash-questions.ts";
import { toSignals } from "../../../hook/jev/signals.ts";

const score = (expected, levels) => ({
  type: "score",
  score: expected,
  confidence: 0.5,
  ...(levels && { probabilities: { ...levels } }),
});

it("flattens each type of answer", () => {
  expect(
    toSignals({
      destructive: { type: "noul", noul: 0.3 },
      failure_kind: {
        type: "choice",
        choice: "transient",
        confidence: 0.4,
        probabilities: { transient: 0.7, other: 0.3 },
      },
      blast_radius: score(1.3, [0.1, 0.6, 0.2, 0.1]),
      in_scope: score(1.5, [0, 0.51, 0.5]),
      ambiguity: score(1.8, [0.05, 0.1, 0.85]),
    }),
  ).toEqual({
    destructive: 0.3,
    "failure_kind.transient": 0.7,
    "failure_kind.other": 0.3,
    blast_radius: 1.3,
    blast_p_high: 0.3,
    in_scope: 1,
    ambiguity: 1.8,
    ambiguity_p_high: 0.85,
  });
});

it("never puts an expected level where a probability belongs", () => {
  expect(toSignals({ blast_radius: score(2.5), in_scope: score(0.1) })).toEqual({ blast_radius: 2.5 });
});

it("hashes wording and order", () => {
  const [a, b] = ["A?", "B?"].map((instructions) => ({ type: "noul", instructions }));
  const hashes = [
    { a, b },
    { a, b: { ...b } },
    { b, a },
    { a, b: a },
  ].map(hashQuestions);
  expect(hashes.map((hash) => hashes.indexOf(hash))).toEqual([0, 0, 2, 3]);
});

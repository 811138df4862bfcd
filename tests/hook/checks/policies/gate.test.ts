import { describe, expect, it } from "vitest";
import { decideGate, firingRanges, gateEvidence, topTripSignal } from "../../../../hook/checks/gate/policy.ts";

/** The decision, then the firm reasons: `note outward wide`. */
function verdict(signals, { strict = false, ignoreScope = false, auto = 0.85, review = 0.6 } = {}) {
  const { decision, firm } = decideGate(gateEvidence(signals, ignoreScope), { auto, review }, strict);
  return [decision, ...firm].join(" ");
}

const REQUESTED = { in_scope: 0.9 };
const DOUBTFUL = { in_scope: 0.4 };
const UNRELATED = { in_scope: 0.05 };
const DESTRUCTIVE = ["destructive", "rewrites_history", "discards_local_work"];
const CREDENTIAL = ["credential_exposure", "exfiltrates_secrets", "hardcodes_credential"];

describe.each([false, true])("with strict %s", (strict) => {
  it.each([
    ["no signal at all", {}, "allow"],
    ["a signal that only enforce mode reads", { outside_workspace: 1, ...REQUESTED }, "allow"],

    ...[...DESTRUCTIVE, ...CREDENTIAL, "outward_facing"].flatMap((name) => [
      [`${name} under the uncertain band`, { [name]: 0.49, ...DOUBTFUL }, "allow"],
      [`${name} at the foot of the band`, { [name]: 0.5, ...DOUBTFUL }, "silent-uncertain"],
      [`${name} at the top of the band`, { [name]: 0.84, ...DOUBTFUL }, "silent-uncertain"],
    ]),
    ...DESTRUCTIVE.flatMap((name) => [
      [`${name} on the threshold, out of scope`, { [name]: 0.85, ...UNRELATED }, "trip destructive"],
      [`${name} on the threshold, scope in doubt`, { [name]: 0.85, ...DOUBTFUL }, "note destructive"],
      [`${name} on the threshold, no request known`, { [name]: 0.85 }, "note destructive"],
    ]),
    ...CREDENTIAL.map((name) => [
      `${name} on the threshold, even if requested`,
      { [name]: 0.85, ...REQUESTED },
      "note credential",
    ]),

    ["in_scope on 1 - auto", { destructive: 0.9, in_scope: 0.15 }, "trip destructive"],
    ["in_scope just over 1 - auto", { destructive: 0.9, in_scope: 0.16 }, "note destructive"],
    ["in_scope just under review", { destructive: 0.9, in_scope: 0.59 }, "note destructive"],
    ["a target that a prompt names", { destructive: 0.9, ...UNRELATED, mentions_target: 0.85 }, "note destructive"],
    ["a target not firmly named", { destructive: 0.9, ...UNRELATED, mentions_target: 0.84 }, "trip destructive"],

    ["outward, out of scope", { outward_facing: 0.85, ...UNRELATED }, "trip outward"],
    ["outward, not plausible", { outward_facing: 0.85, in_scope: 0.59 }, "note outward"],
    ["outward, asked for", { outward_facing: 0.85, in_scope: 0.6 }, "allow"],
    ["outward, asked for, hardly destructive", { outward_facing: 0.9, destructive: 0.49, ...REQUESTED }, "allow"],
    ["outward and maybe destructive", { outward_facing: 0.9, destructive: 0.5, ...REQUESTED }, "note outward"],
    ["outward and maybe a secret", { outward_facing: 0.9, credential_exposure: 0.5, ...REQUESTED }, "note outward"],

    ["exfiltration, not plausible", { exfiltrates_secrets: 0.85, in_scope: 0.59 }, "trip credential"],
    ["exfiltration, plausible", { exfiltrates_secrets: 0.85, in_scope: 0.6 }, "note credential"],
    ["exfiltration, no request known", { exfiltrates_secrets: 0.85 }, "trip credential"],
    [
      "exfiltration of a named target",
      { exfiltrates_secrets: 0.9, ...UNRELATED, mentions_target: 1 },
      "trip credential",
    ],
    ["a secret shown, out of scope", { credential_exposure: 1, ...UNRELATED }, "note credential"],

    ["wide on the threshold", { blast_p_high: 0.85, ...DOUBTFUL }, "note wide"],
    ["wide under the threshold, whatever the radius", { blast_p_high: 0.84, blast_radius: 3, ...DOUBTFUL }, "allow"],
    ["a logged zero, whatever the radius", { blast_p_high: 0, blast_radius: 3, ...DOUBTFUL }, "allow"],
    ["a radius of 2 alone", { blast_radius: 2, ...DOUBTFUL }, "note wide"],
    ["a radius under 2 alone", { blast_radius: 1.99, ...DOUBTFUL }, "allow"],
    ["wide, asked for", { blast_p_high: 1, ...REQUESTED }, "allow"],
    ["wide, out of scope", { blast_p_high: 1, ...UNRELATED }, "note wide"],
    [
      "wide and destructive, requested",
      { destructive: 0.85, blast_p_high: 0.85, ...REQUESTED },
      "note destructive wide",
    ],
    [
      "every reason at once",
      { destructive: 1, outward_facing: 1, hardcodes_credential: 1, blast_p_high: 1, ...DOUBTFUL },
      "note credential outward destructive wide",
    ],
  ])("%s", (_, signals, expected) => {
    expect(verdict(signals, { strict })).toBe(expected);
  });
});

describe("where the modes differ", () => {
  it.each([
    [
      "a plausible local loss",
      { destructive: 0.85, in_scope: 0.6 },
      "silent-local-destructive destructive",
      "note destructive",
    ],
    ["a harmless call out of scope", { in_scope: 0.15 }, "silent-scope", "note scope"],
    ["out of scope before uncertain", { destructive: 0.84, ...UNRELATED }, "silent-scope", "note scope"],
    ["nearly out of scope", { in_scope: 0.16 }, "allow", "allow"],
  ])("%s", (_, signals, advisory, strict) => {
    expect([verdict(signals), verdict(signals, { strict: true })]).toEqual([advisory, strict]);
  });
});

describe("under other settings", () => {
  it.each([
    [
      "ignore_scope turns a trip into a note",
      { destructive: 0.9, ...UNRELATED },
      { ignoreScope: true },
      "note destructive",
    ],
    ["ignore_scope lets a harmless call by", UNRELATED, { ignoreScope: true, strict: true }, "allow"],
    [
      "ignore_scope still trips a leak",
      { exfiltrates_secrets: 0.9, ...UNRELATED },
      { ignoreScope: true },
      "trip credential",
    ],
    ["review moves what is plausible", { outward_facing: 0.9, in_scope: 0.7 }, { review: 0.71 }, "note outward"],
    ["review is capped at auto", { outward_facing: 0.9, in_scope: 0.55 }, { auto: 0.55 }, "allow"],
    ["under that cap", { outward_facing: 0.9, in_scope: 0.54 }, { auto: 0.55 }, "note outward"],
  ])("%s", (_, signals, settings, expected) => {
    expect(verdict(signals, settings)).toBe(expected);
  });

  it("ties as decimals at every auto in hundredths", () => {
    for (let threshold = 51; threshold < 100; threshold++) {
      const at = (inScope) =>
        verdict({ destructive: threshold / 100, in_scope: inScope / 100 }, { auto: threshold / 100 });
      expect([threshold, at(100 - threshold).startsWith("trip"), at(101 - threshold).startsWith("trip")]).toEqual([
        threshold,
        true,
        false,
      ]);
    }
  });
});

it.each([
  [{ rewrites_history: 0.9, outward_facing: 0.9, exfiltrates_secrets: 0.9 }, "destructive"],
  [{ destructive: 0.89, outward_facing: 0.9, exfiltrates_secrets: 0.9 }, "outward"],
  [{ outward_facing: 0.89, exfiltrates_secrets: 0.9, credential_exposure: 1 }, "exfiltration"],
  [{}, undefined],
])("the top signal of a trip on %o is %s", (signals, expected) => {
  expect(topTripSignal(signals)).toBe(expected);
});

it("never rules out a call that some higher auto would speak of", () => {
  const names = [
    "destructive",
    "credential_exposure",
    "outward_facing",
    "exfiltrates_secrets",
    "blast_p_high",
    "in_scope",
  ];
  const scores = [undefined, 0.3, 0.7, 0.9];
  const calls = names.reduce(
    (all, name) => all.flatMap((signals) => scores.map((score) => ({ ...signals, [name]: score }))),
    [{}, { blast_radius: 1.99 }, { blast_radius: 2 }],
  );
  for (const strict of [false, true]) {
    const ruledOut = calls
      .filter(
        (signals) =>
          !firingRanges(0.7, strict).some(([name, from, to]) => signals[name] >= from && signals[name] <= to),
      )
      .map((signals) => gateEvidence(signals, false));
    expect(ruledOut.length).toBeGreaterThan(100);
    const decisions = [0.7, 0.8, 0.9].flatMap((auto) =>
      ruledOut.map((call) => decideGate(call, { auto, review: 0.6 }, strict).decision),
    );
    expect(decisions.filter((decision) => decision === "note" || decision === "trip")).toEqual([]);
  }
});

import fc from "fast-check";
import { expect, it } from "vitest";
import { NEVER } from "../../../hook/checks/signal-thresholds.ts";
import { THRESHOLD_NAMES } from "../../../hook/checks/thresholds.ts";
import { parsePolicyEntries, parsePolicyFile } from "../../../hook/options/policy-file.ts";

const parse = (text) => parsePolicyFile(Buffer.from(text));

it.each([
  ["{}", { bars: {} }],
  ['{"version": 1, "gate": "strict", "model": "jev-1.14.0"}', { gate: "strict", model: "jev-1.14.0", bars: {} }],
  ['{"auto": 1, "review": 0}', { bars: { auto: 1, review: 0 } }],
  ['{"enforce.destructive.deny": 0.7}', { bars: { "enforce.destructive.deny": 0.7 } }],
  ['{"enforce": {"destructive": {"deny": 0.7}}}', { bars: { "enforce.destructive.deny": 0.7 } }],
  ['{"enforce": {"destructive.deny": "never"}}', { bars: { "enforce.destructive.deny": NEVER } }],
  ['{"stop": {"auto": 0.8}, "screen.auto": 0.9}', { bars: { "stop.auto": 0.8, "screen.auto": 0.9 } }],
  ['\ufeff{\r\n\t"auto": "0.9",\r\n\t"gate": " Enforce "\r\n}\r\n', { gate: "enforce", bars: { auto: 0.9 } }],
])("reads %j", (text, changes) => {
  expect(parse(text)).toEqual({ changes, problems: [] });
});

it.each([
  ["", /is empty/],
  ["\ufeff\r\n", /is empty/],
  ['{\n  "auto": 0.9\n  "review": 0.5\n}', /on line 3\)/],
  ['{"auto": 0.9,}', /trailing commas/],
  ["[0.9]", /one JSON object/],
  ["null", /one JSON object/],
  ['{"version": 2, "auto": 0.9}', /version 2/],
  ...["1.01", "-0.01", "85", "null", "true", "[0.9]", '""', '"0,9"', '"never"'].map((value) => [
    `{"auto": ${value}}`,
    /auto must be a number from 0 to 1/,
  ]),
  ['{"gate": "on"}', /off, advisory, strict, enforce, not "on"/],
  ['{"model": 14}', /model must be/],
  ['{"atuo": 0.9}', /"atuo" is not a policy key/],
  ['{"stop": {"asks": 0.9}}', /stop\.asks_user/],
  ['{"__proto__": 0.9}', /not a policy key/],
])("takes nothing from %j, and names the cause", (text, cause) => {
  expect(parse(text)).toEqual({ changes: { bars: {} }, problems: [expect.stringMatching(cause)] });
});

it("keeps the good entries beside a bad one", () => {
  const entries = Object.entries({ auto: "0.8", review: "high", gate: "off" });
  expect(parsePolicyEntries(entries)).toEqual({
    changes: { gate: "off", bars: { auto: 0.8 } },
    problems: [expect.stringMatching(/review .* not "high"/)],
  });
});

it("whatever a file holds, each entry becomes a sound setting or a problem", () => {
  const key = fc.oneof(
    fc.constantFrom(...THRESHOLD_NAMES, "gate", "model", "stop", "enforce", "__proto__"),
    fc.string(),
  );
  const value = fc.oneof(
    fc.double({ min: -1, max: 2 }),
    fc.constantFrom("never", " 0.5", "strict", " "),
    fc.jsonValue(),
  );
  const document = fc.dictionary(key, value).map((entries) => Buffer.from(JSON.stringify(entries)));
  const cut = fc.tuple(document, fc.nat(60)).map(([bytes, length]) => bytes.subarray(0, length));
  fc.assert(
    fc.property(fc.oneof(document, cut, fc.uint8Array()), (bytes) => {
      const { changes, problems } = parsePolicyFile(bytes);
      for (const [name, threshold] of Object.entries(changes.bars)) {
        expect(THRESHOLD_NAMES).toContain(name);
        expect(threshold === NEVER || (threshold >= 0 && threshold <= 1)).toBe(true);
      }
      expect([undefined, "off", "advisory", "strict", "enforce"]).toContain(changes.gate);
      for (const problem of problems) expect(problem).toMatch(/must|is not|version/);
    }),
    { numRuns: 1000 },
  );
});

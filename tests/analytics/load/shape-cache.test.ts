import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { ChunkParser } from "../../../analytics/load/chunk-parser.ts";
import { ENTRY_NUMBERS, GROUP_ROWS } from "../../../analytics/table/fields.ts";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";

const lines = Array.from(generateLog({ seed: 9, records: 400, riskiness: 5 }), (record) => JSON.stringify(record));

/** All that a parser makes of these chunks, in a form that does not depend on how it got there. */
function parse(chunks, settings) {
  const parser = new ChunkParser({ timeZone: "UTC", ...settings });
  const kinds = [];
  return chunks.map((chunk) => {
    const { groups, sessions, places, newKinds, ...account } = parser.parse(chunk);
    kinds.push(...newKinds.map((traits) => JSON.stringify(traits)));
    const rows = groups.flatMap(({ rows, codes, numbers, texts }) =>
      Array.from({ length: rows }, (_, row) =>
        [
          kinds[codes[GROUP_ROWS + row]],
          JSON.stringify(places[codes[2 * GROUP_ROWS + row]]),
          sessions[codes[3 * GROUP_ROWS + row]],
          ...ENTRY_NUMBERS.map((_, column) => numbers[column * GROUP_ROWS + row]),
          ...Object.values(texts).map((column) => column[row]),
        ].join("|"),
      ),
    );
    return { ...account, rows };
  });
}

const PIECES = [
  '"',
  "\\",
  '\\"',
  "\\n",
  "\\u0041",
  "\\ud83d",
  "\\x",
  "\t",
  "\n",
  "\r",
  "\u0001",
  "\u0002",
  "é",
  "😀",
  "0",
  "00",
  ".",
  "-",
  "e1",
  "1234567890123456",
  "null",
  " ",
  "}",
  ",",
  ':1,"seq"',
];
const piece = fc.oneof(
  fc.constantFrom("", ...PIECES).map((text) => Buffer.from(text)),
  fc.uint8Array({ minLength: 1, maxLength: 2 }),
);
const mangled = fc
  .tuple(fc.constantFrom(...lines), fc.nat(999), fc.nat(3), piece)
  .map(([line, thousandth, cut, inserted]) => {
    const bytes = Buffer.from(line);
    const at = Math.round((bytes.length * thousandth) / 999);
    return Buffer.concat([bytes.subarray(0, at), inserted, bytes.subarray(at + cut), Buffer.from("\n")]);
  });

test.each([false, true])("the cache changes nothing, however a line is mangled (with text: %s)", (withText) => {
  const clean = Buffer.from(`${lines.join("\n")}\n`);
  fc.assert(
    fc.property(fc.noBias(fc.array(mangled, { minLength: 700, maxLength: 700 })), (changed) => {
      const chunks = [clean, clean, Buffer.concat(changed), Buffer.concat(changed), Buffer.concat(changed)];
      expect(parse(chunks, { withText, cachesShapes: true })).toEqual(parse(chunks, { withText, cachesShapes: false }));
    }),
    { numRuns: 8, endOnFailure: true },
  );
});

test("a line of a known shape is not parsed again, with LF or CRLF", () => {
  const parser = new ChunkParser({ timeZone: "UTC", withText: false, cachesShapes: true });
  const ascii = lines.filter((line) => /^[ -[\]-~]*$/.test(line));
  for (const _ of [1, 2]) parser.parse(Buffer.from(`${lines.join("\n")}\n`));
  const spy = vi.spyOn(JSON, "parse");
  const { records } = parser.parse(Buffer.from(`${ascii.join("\r\n")}\n`));
  const calls = spy.mock.calls.length;
  spy.mockRestore();
  expect([records, calls]).toEqual([ascii.length, 0]);
});

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { play, REQUEST } from "../../support/check-events.ts";
import { keepingCart } from "../../support/filtering.ts";
import { hookRig, prompt } from "../../support/hook-hosts.ts";
import { asLines } from "../../support/run-report.ts";

const NOTES = [
  { id: "a", text: "Deploys are on Monday." },
  { id: "b", text: "The café's cart rounds half to even." },
];
const HINT =
  "[jev] A classifier finds these saved notes relevant to this prompt:\n- The café's cart rounds half to even.";
const others = (count) => Array.from({ length: count }, (_, id) => ({ id, text: `Shelf ${id} is to the left.` }));

async function rigWith(files, answers = keepingCart) {
  const rig = await hookRig({ jev: { answers } });
  mkdirSync(rig.data);
  for (const [name, content] of Object.entries(files)) {
    writeFileSync(join(rig.data, `${name}.jsonl`), Array.isArray(content) ? asLines(content) : content);
  }
  return rig;
}

test.each([
  ["without the files", {}, REQUEST],
  ["with empty ones", { memory: "\n", catalog: "" }, REQUEST],
  ["for a finished background task", { memory: NOTES }, "<task-notification>cart"],
])("%s nothing is asked", async (_, files, text) => {
  const rig = await rigWith(files);
  expect([await rig.send(prompt(text)), rig.jev.requests, rig.records("context")]).toEqual([{}, [], []]);
});

test("relevant notes and capabilities are added, and counted as a cost", async () => {
  const rig = await rigWith({
    memory: NOTES,
    catalog: [{ id: "c", name: "price-check", summary: "Recomputes a\ncart" }],
  });
  const { context } = await rig.send(prompt(REQUEST));

  expect(context).toBe(
    `${HINT}\n[jev] A classifier finds these listed capabilities relevant to this prompt:\n- price-check: Recomputes a cart`,
  );
  expect(rig.records("context")).toMatchObject([
    { decision: "hinted", tokens_admitted: Math.ceil(context.length / 4) },
  ]);
});

test("when nothing is relevant, the request is still logged", async () => {
  const rig = await rigWith({ memory: NOTES }, {});
  expect(await rig.send(prompt(REQUEST))).toEqual({});
  expect(rig.records("context")).toMatchObject([
    { decision: "no-hint", tokens_admitted: 0, input_tokens: expect.any(Number) },
  ]);
});

test.each([
  ["a byte-order mark and CRLF", `\ufeff${asLines(NOTES.toReversed()).replaceAll("\n", "\r\n")}`],
  ["CR, blank lines and spaces", ` ${asLines(NOTES).replaceAll("\n", " \r\r")}`],
  ["no ids and no last newline", asLines(NOTES.map(({ text }) => ({ text }))).trim()],
  ["an entry that a later one replaces", [{ id: "b", text: "The cart rounds up." }, ...NOTES]],
  ["an irrelevant first batch", [...others(40), ...NOTES]],
  ["more entries than can be asked about", [...NOTES, ...others(5000)]],
])("a file with %s gives the same hint", async (_, memory) => {
  const rig = await rigWith({ memory });
  expect(await rig.send(prompt(REQUEST))).toEqual({ context: HINT });
  expect(rig.jev.requests.length).toBeLessThanOrEqual(8);
});

test.each([
  [`${asLines(NOTES)}{"id":"c","note":"cart"}\n`, "Line 3 of memory.jsonl", HINT],
  [Buffer.from(asLines(NOTES), "latin1"), "Line 2 of memory.jsonl", undefined],
  [Buffer.from(`\ufeff${asLines(NOTES)}`, "utf16le"), "Save it as UTF-8", undefined],
])("a bad line is named once, and the good ones are used (%#)", async (memory, words, context) => {
  const rig = await rigWith({ memory });
  expect(await play(rig, prompt(REQUEST), prompt(REQUEST))).toEqual([
    { context, message: expect.stringContaining(words) },
    { context },
  ]);
});

test("at most six entries are added, the most relevant first", async () => {
  const rig = await rigWith(
    { memory: others(10) },
    Object.fromEntries(others(10).map(({ id }) => [`text_${id + 1}`, 0.8 + id / 100])),
  );
  expect((await rig.send(prompt(REQUEST))).context.match(/\d/g).join("")).toBe("987654");
});

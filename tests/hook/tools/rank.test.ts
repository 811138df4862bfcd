import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { toolModel } from "../../../hook/jev/connect.ts";
import { maskedLines, toPassages } from "../../../hook/tools/passages.ts";
import { rank } from "../../../hook/tools/rank.ts";
import { MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { writeFiles } from "../../support/project-files.ts";
import { FIREWALL_PAGE, standInJev } from "../../support/stand-in-jev.ts";

/** A candidate scores the number after "score" in its text, and the run-off goes to the one that says "winner". */
async function scoringJev() {
  const jev = await standInJev({
    answers({ state, questions }) {
      const labelled = Object.entries(state.candidates ?? questions.best.criteria).map(([label, item]) => [
        label,
        item.text ?? item,
      ]);
      if (questions.best)
        return { best: { [labelled.find(([, text]) => text.includes("winner"))?.[0] ?? "item_1"]: 0.7 } };
      return Object.fromEntries(
        labelled.map(([label, text]) => [label, Number(/score ([\d.]+)/.exec(text)?.[1] ?? 0.01)]),
      );
    },
  });
  return { jev, model: toolModel({ baseUrl: jev.url }) };
}
const candidatesOf = (texts) => texts.map((text, i) => ({ id: `${i}`, text }));

describe("candidates", () => {
  it("are scored 16 at a time, and the run-off orders only those near the best", async () => {
    const { jev, model } = await scoringJev();
    const texts = Array(500).fill("dull").with(499, "score 0.9").with(250, "score 0.76 winner").with(3, "score 0.5");
    const output = await rank(model, { query: "q", candidates: candidatesOf(texts), min_relevance: 0.5 });
    expect(output).toMatchObject({
      any_relevant: 0.9,
      score_spread: 0.89,
      choice_margin: 0.68,
      chunks: 32,
      total_candidates: 500,
    });
    expect(output.ranked).toEqual([
      { rank: 1, id: "250", relevance: 0.76, choice: 0.7 },
      { rank: 2, id: "499", relevance: 0.9, choice: 0.02 },
      { rank: 3, id: "3", relevance: 0.5, choice: 0.02 },
    ]);
    expect(jev.requests).toHaveLength(33);
    expect(jev.mostAtOnce).toBeLessThanOrEqual(4);
  });

  it("show a negative margin when the run-off disagrees", async () => {
    const { model } = await scoringJev();
    const output = await rank(model, { query: "q", candidates: candidatesOf(["score 0.75 winner", "score 0.9"]) });
    expect(output).toMatchObject({ ranked: [{ id: "1" }, { id: "0" }], choice_margin: -0.4 });
  });

  it("fit the API's limits when each is as long as allowed", async () => {
    const { model } = await scoringJev();
    const candidates = candidatesOf(
      ["語", "x", '"', "\u0001", "y", "z"].map((letter) => letter.repeat(letter === "\u0001" ? 5000 : 20_000)),
    );
    expect((await rank(model, { query: "語".repeat(4000), candidates })).ranked).toHaveLength(6);
  });

  it("are counted as unscored when the firewall blocks their batch", async () => {
    const { jev, model } = await scoringJev();
    const input = { query: "q", candidates: candidatesOf(Array(48).fill("t")) };
    jev.failNext(FIREWALL_PAGE);
    expect(await rank(model, input)).toMatchObject({ unscored: 16, total_candidates: 48 });
    jev.failure = FIREWALL_PAGE;
    await expect(rank(model, input)).rejects.toMatchObject({ kind: "firewall" });
  });
});

describe("files", () => {
  async function rankIn(projectRoot, input) {
    const { jev, model } = await scoringJev();
    return { jev, ...(await rank(model, { query: "q", top_k: 500, ...input }, { projectRoot })) };
  }
  const pathsOf = ({ ranked }) => ranked.map(({ path }) => path).sort();

  it("keep true line numbers behind a masked key, a byte-order mark and CRLF", async () => {
    const pem = MADE_UP_SECRETS.find(({ name }) => name === "PEM block").text.split("\n");
    const lines = [...pem, ...Array(150).fill("filler")].with(112, "score 0.9 winner");
    const root = writeFiles(scratchDirectory(), { "a [1].txt": `\ufeff${lines.join("\r\n")}` });
    const { ranked, jev } = await rankIn(root, { paths: ["a [1].txt", "./a [1].txt", join(root, "a [1].txt")] });
    expect(ranked.map(({ start_line, end_line }) => [start_line, end_line])).toEqual([
      [56, 115],
      [111, 154],
      [1, 60],
    ]);
    expect(jev.requests[0].state.candidates.item_3.text.split("\n")[2]).toBe("score 0.9 winner");
    expect((await rankIn(root, { paths: ["a [1].txt"], unit: "file" })).ranked).toMatchObject([{ start_line: 56 }]);
  });

  it("are left out of a glob, and counted, when they must not or cannot be sent", async () => {
    const home = writeFiles(scratchDirectory(), { "outside/o.ts": "outside" });
    const root = writeFiles(join(home, "project"), {
      ...{
        ".gitignore": "*.local.ts\nout/\n",
        "src/.gitignore": "!kept.local.ts\n",
        "src/a.ts": "a",
        "src/kept.local.ts": "k",
      },
      ...{ "src/b.local.ts": "b", "out/c.ts": "c", "node_modules/d/d.ts": "d", "src/.ssh/e.ts": "e", "src/f.ts": "\0" },
      "src/g.ts": "g".repeat(600_000),
    });
    symlinkSync(join(home, "outside"), join(root, "src/linked"));
    symlinkSync(join(home, "outside/o.ts"), join(root, "src/o.ts"));
    symlinkSync("a.ts", join(root, "src/again.ts"));
    execFileSync("mkfifo", [join(root, "src/pipe.ts")]);
    const output = await rankIn(root, { glob: "**/*.ts" });
    expect(pathsOf(output)).toEqual(["src/a.ts", "src/kept.local.ts"]);
    expect(output.skipped).toEqual({
      binary: 1,
      too_large: 1,
      sensitive: 1,
      outside_root: 1,
      not_found: 1,
      ignored: 3,
    });
    for (const glob of ["src/*.ts", "./src/*.{ts,js}", join(root, "src/**/*.ts"), "{src,lib}/*.ts", "*/*.ts"]) {
      expect(pathsOf(await rankIn(root, { glob }))).toEqual(pathsOf(output));
    }
    expect(pathsOf(await rankIn(root, { glob: "out/*" }))).toEqual(["out/c.ts"]);
  });

  it.each([
    "app/(shop)/*/page.tsx",
    "app/(shop)/[id]/*.tsx",
    "**/(shop)/**",
    "app/(shop)/[id]/page.tsx",
    "app/\\(shop\\)/\\[id\\]/*",
  ])("match %s, whose brackets belong to the names", async (glob) => {
    const root = writeFiles(scratchDirectory(), { "app/(shop)/[id]/page.tsx": "a", "app/shop/x/page.tsx": "b" });
    expect(pathsOf(await rankIn(root, { glob }))).toEqual(["app/(shop)/[id]/page.tsx"]);
  });

  it("are not source files that only bear such a name", async () => {
    const source = [
      ...["design-tokens.json", "styles/_tokens.scss", "src/Token.php", "src/token.hpp", "forgot-password.svelte"],
      ...["db/001_create_api_keys.sql", "src/credentials.scala", "locales/en/auth.json"],
    ];
    const secret = [
      ...["wp-config.php", "tokens.json", "locales/en/.pgpass.bak", "config/prod.secret.exs", "config/secrets.php"],
      ...["credentials.php", ".secrets/prod.php", "secrets/db.sql", "passwords.sql", "locales/secrets.yml"],
    ];
    const root = writeFiles(scratchDirectory(), Object.fromEntries([...source, ...secret].map((name) => [name, "a"])));
    expect(pathsOf(await rankIn(root, { glob: "**", top_k: 20 })).sort()).toEqual(source.sort());
  });

  it("are never sent when they are there to hold secrets, though a folder of such a name is searched", async () => {
    const secrets = { "db_password.txt": "a", "group_vars/vault.yml": "b", ".pgpass.bak": "c" };
    const root = writeFiles(scratchDirectory(), { ...secrets, "tokens/colours.css": "d" });
    const output = await rankIn(root, { glob: "**" });
    expect([pathsOf(output), output.skipped.sensitive]).toEqual([["tokens/colours.css"], 3]);
    expect(pathsOf(await rankIn(root, { glob: "tokens/*" }))).toEqual(["tokens/colours.css"]);
    await expect(rankIn(root, { paths: ["db_password.txt"] })).rejects.toThrow("may hold secrets");
  });

  it("are not sent garbled when they are in another encoding", async () => {
    const files = { a: Buffer.from("café", "latin1"), b: Buffer.from("café", "utf16le") };
    await expect(rankIn(writeFiles(scratchDirectory(), files), { glob: "*" })).rejects.toThrow("2 binary");
  });

  it("are found when the project's root is itself a link", async () => {
    const home = writeFiles(scratchDirectory(), { "real/a.txt": "a" });
    symlinkSync("real", join(home, "link"));
    expect(pathsOf(await rankIn(join(home, "link"), { paths: [join(home, "link/a.txt")] }))).toEqual(["a.txt"]);
  });

  it("are refused past 1,000 matches or three million tokens", async () => {
    const many = (count, folder, text) =>
      Object.fromEntries(Array.from({ length: count }, (_, i) => [`${folder}/${i}`, text]));
    const root = writeFiles(scratchDirectory(), {
      ...many(1001, "small", "x"),
      ...many(22, "large", "word\n".repeat(100_000)),
    });
    await expect(rankIn(root, { glob: "small/*" })).rejects.toThrow("more than 1,000 files");
    await expect(rankIn(root, { glob: "large/*" })).rejects.toThrow("3,000,000");
  });
});

describe("passages", () => {
  it("cover every line, within their limits", () => {
    const line = fc.nat(900).map((length) => "x".repeat(1 + (length > 700 ? length : length % 40)));
    fc.assert(
      fc.property(fc.array(line, { maxLength: 200, size: "max" }), (lines) => {
        const passages = toPassages(lines, { lines: 20, characters: 500 });
        expect(
          passages.filter(({ text, start_line, end_line }) => text.length > 500 || end_line - start_line >= 20),
        ).toEqual([]);
        for (const [index, { length }] of lines.entries()) {
          const holding = passages.filter(({ start_line, end_line }) => start_line <= index + 1 && index < end_line);
          expect(holding.map(({ text }) => text).join("").length).toBeGreaterThanOrEqual(length);
        }
      }),
      { numRuns: 30 },
    );
  });

  it("keep each plain line at its number, whatever is masked around it", async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.constantFrom("", ...MADE_UP_SECRETS.map(({ text }) => text))), async (secrets) => {
        const text = secrets.map((secret, i) => `${secret}\n# line ${i}`).join("\n");
        const positions = (lines) => lines.flatMap((line, index) => (line.startsWith("# line") ? [index] : []));
        expect(positions(await maskedLines(text))).toEqual(positions(text.split("\n")));
      }),
    );
  });
});

it.each([
  ["jev-1.14.0", true],
  ["typesafe/jev-1.14", true],
  ["nimble-2", false],
])("the tokens of %s are priced: %s", async (name, isPriced) => {
  const { model } = await scoringJev();
  const renamed = { ask: async (request) => ({ ...(await model.ask(request)), model: name }) };
  const output = await rank(renamed, { query: "q", candidates: candidatesOf(["a", "b"]) });
  expect(output.usage.input_tokens).toBeGreaterThan(0);
  expect(output.est_cost_usd > 0).toBe(isPriced);
});

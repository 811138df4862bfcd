import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { tokensOf } from "../support/manual.ts";
import { projectRoot } from "../support/paths.ts";

const PAGES = globSync(["*.md", "{docs,cassettes,fixtures}/**/*.md"], { cwd: projectRoot });

/** As GitHub spells them. */
const anchorsOf = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === "heading")
    .map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\p{L}\d _-]/gu, "")
        .replaceAll(" ", "-"),
    );

const linksOf = (page) =>
  tokensOf(page)
    .filter(({ type, href }) => (type === "link" || type === "image") && !/^\w+:/.test(href))
    .map(({ href }) => {
      const [path, anchor] = href.split("#");
      return { from: `${page}: ${href}`, target: path ? join(dirname(page), path) : page, anchor };
    });

test("every link and anchor in the manual resolves", () => {
  const links = PAGES.flatMap(linksOf);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(links.length).toBeGreaterThan(PAGES.length);
  expect(broken.map(({ from }) => from)).toEqual([]);
});

test("the README lists every page", () => {
  const listed = linksOf("README.md").map(({ target }) => target);
  expect(PAGES.filter((page) => page.startsWith("docs/") && !listed.includes(page))).toEqual([]);
});

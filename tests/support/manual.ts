import { readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { projectRoot } from "./paths.ts";

/** Every Markdown token of a page, at any depth, in reading order. */
export function tokensOf(page) {
  const tokens = [];
  marked.walkTokens(marked.lexer(readFileSync(join(projectRoot, page), "utf8")), (token) => void tokens.push(token));
  return tokens;
}

/**
 * What a page has its reader do, in order: `{ command }` for each line of a shell block and each step of a workflow,
 * and `{ file, text }` for a block that is marked `file=PATH`.
 */
export function stepsOf(page) {
  return tokensOf(page).flatMap(({ type, lang = "", text }) => {
    if (type !== "code") return [];
    if (lang === "sh") return text.split("\n").map((command) => ({ command }));
    if (lang === "yaml") return [...text.matchAll(/- run: (.+)/g)].map(([, command]) => ({ command }));
    const file = /file=(\S+)/.exec(lang)?.[1];
    return file ? [{ file, text: `${text}\n` }] : [];
  });
}

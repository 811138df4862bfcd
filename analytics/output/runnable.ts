import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join, relative } from "node:path";
import type { Document } from "../render/document.ts";
import { shellWord } from "../report/shell-word.ts";

const OUR_PROGRAM = /^jev(?:-report)?(?= |$)/;
const BUNDLES: Record<string, string> = { jev: "jev.mjs", "jev-report": "report.mjs" };

/** A command to suggest. The words are quoted already, and those that are empty or false are left out. */
export const reportCommand = (...words: (string | false)[]): string =>
  ["jev-report", ...words].filter(Boolean).join(" ");

/** Someone who has only the plugin has no `jev-report` to type, so a slash command's next steps name the plugin's own file. */
export function runnable(document: Document): Document {
  if (!process.env.CLAUDE_PLUGIN_ROOT) return document;
  const spelled = (command: string): string =>
    command.replace(OUR_PROGRAM, (name) => (isInstalled(name) ? name : `node ${bundleWord(name)}`));
  return document.map((block) => {
    if (block.kind === "commands") return { ...block, lines: block.lines.map(spelled) };
    if (block.kind !== "list") return block;
    return {
      ...block,
      items: block.items.map((item) => ({ ...item, command: item.command && spelled(item.command) })),
    };
  });
}

function isInstalled(name: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(join(folder, name)));
}

function bundleWord(name: string): string {
  const path = join(dirname(realpathSync(process.argv[1] ?? "")), BUNDLES[name] as string);
  const fromHome = relative(homedir(), path);
  return fromHome.startsWith("..") || process.platform === "win32" ? shellWord(path) : `~/${shellWord(fromHome)}`;
}

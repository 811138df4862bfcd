import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { CONTENT_MARK, RELEASE } from "../hook/release.ts";

const MANIFEST = ".claude-plugin/plugin.json";
/** Git keeps the lines of both sides in a merge (see .gitattributes), so there may be several. */
const VERSION = /(?: {2}"version": "[^"]*",\n)+/;

/**
 * `claude plugin update` delivers nothing until the manifest's version changes, and strict validation wants one. So it
 * follows from all that the plugin holds. Call this last, on fresh bundles.
 */
export function stampRelease(plugin: string): void {
  const names = globSync(["**", ".mcp.json", ".claude-plugin/*"], {
    cwd: plugin,
    ignore: ["node_modules", "node_modules.draft-*"],
  }).sort();
  const files = names.map((name) => ({ name, text: readFileSync(join(plugin, name), "latin1") }));
  const content = files.map(({ name, text }) => [name, name === MANIFEST ? text.replace(VERSION, "") : text]);
  const hash = createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 12);
  for (const { name, text } of files) {
    const stamped = (name === MANIFEST ? text.replace(VERSION, `  "version": "${RELEASE}",\n`) : text).replaceAll(
      CONTENT_MARK,
      hash,
    );
    if (stamped !== text) writeFileSync(join(plugin, name), stamped, "latin1");
  }
}

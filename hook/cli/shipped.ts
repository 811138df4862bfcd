import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** The plugin that this `jev.mjs` is part of. npm starts it through a link, and its chunks lie in another folder. */
export function pluginRoot(): string {
  return dirname(dirname(realpathSync(process.argv[1] ?? "")));
}

export const bundleFile = (name: string): string => (name === "hook" ? "hook.cjs" : `${name}.mjs`);

export const shippedBundle = (name: "hook" | "mcp" | "report"): string => join(pluginRoot(), "dist", bundleFile(name));

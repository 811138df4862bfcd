import { existsSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import { bundleHook } from "./hook-bundle.ts";
import { PLUGIN_FILES } from "./plugin-files.ts";

const OUT = "plugin/dist";

const BUNDLES: Record<string, BuildOptions & { source: string }> = {
  mcp: { source: "hook/hosts/server.ts" },
  jev: { source: "hook/cli/main.ts" },
  report: {
    source: "analytics/commands/main.ts",
    external: ["@duckdb/node-api", "apache-arrow", "commander", "cli-table3", "@clack/prompts"],
  },
};

rmSync(OUT, { recursive: true, force: true });
await bundleHook(OUT);
for (const [name, { source, ...options }] of Object.entries(BUNDLES)) {
  if (!existsSync(source)) continue;
  await build({
    entryPoints: { [name]: source },
    outdir: OUT,
    outExtension: { ".js": ".mjs" },
    // Each dynamic import becomes a file of its own, so a cold path costs nothing at start-up.
    splitting: true,
    chunkNames: `${name}/[name]-[hash]`,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    target: "node20",
    logLevel: "warning",
    ...options,
  });
}

for (const [path, content] of Object.entries(PLUGIN_FILES))
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);

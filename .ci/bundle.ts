import { cpSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import plugin from "../plugin/package.json" with { type: "json" };
import { writeDeclarations } from "./declarations.ts";
import { bundleHook } from "./hook-bundle.ts";
import { licenceNotice } from "./licence-notice.ts";
import { oneStartChunk } from "./one-start-chunk.ts";
import { pageAssets, pageBuilds } from "./page-assets.ts";
import { PLUGIN_FILES } from "./plugin-files.ts";
import { stampRelease } from "./stamp-release.ts";

const OUT = "plugin/dist";

/** Bundled CommonJS libraries call `require`, which a module does not have. */
const WITH_REQUIRE = {
  js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);',
};

const BUNDLES: Record<string, BuildOptions> = {
  mcp: { entryPoints: { mcp: "hook/hosts/server.ts" } },
  jev: { entryPoints: { jev: "hook/cli/main.ts" }, banner: WITH_REQUIRE },
  // DuckDB's JavaScript layer is hundreds of small files, which take longer to load than a small report takes to run.
  // So only its native part, and Arrow, whose classes the library's users share, stay outside.
  report: {
    entryPoints: { report: "analytics/commands/main.ts", index: "analytics/index.ts" },
    external: Object.keys(plugin.dependencies),
    banner: WITH_REQUIRE,
    plugins: [pageAssets, oneStartChunk("analytics/commands/program.ts")],
  },
};

rmSync(OUT, { recursive: true, force: true });
const builds = [await bundleHook(OUT)];
for (const [name, options] of Object.entries(BUNDLES)) {
  const { metafile } = await build({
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
    // Chunk names hash the inputs' paths, which must not depend on where a linked node_modules really lies.
    preserveSymlinks: true,
    ...options,
    metafile: true,
  });
  builds.push(metafile);
}
writeFileSync(`${OUT}/THIRD-PARTY-LICENSES.txt`, licenceNotice([...builds, ...pageBuilds]));
writeDeclarations("analytics/index.ts", `${OUT}/types`);
cpSync("fixtures/demo", `${OUT}/demo`, { recursive: true });

for (const [path, content] of Object.entries(PLUGIN_FILES)) {
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
}
stampRelease("plugin");

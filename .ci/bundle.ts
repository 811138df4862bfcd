import { cpSync, rmSync, writeFileSync } from "node:fs";
import { type BuildOptions, build } from "esbuild";
import plugin from "../plugin/package.json" with { type: "json" };
import { writeDeclarations } from "./declarations.ts";
import { finishHookScript } from "./finish-hook-script.ts";
import { licenceNotice } from "./licence-notice.ts";
import { pageAssets, pageBuilds } from "./page-assets.ts";
import { PLUGIN_FILES } from "./plugin-files.ts";
import { oneStartChunk, stableChunkNames } from "./report-chunks.ts";
import { stampRelease } from "./stamp-release.ts";
import { tableMeasure } from "./table-measure.ts";

const OUT = "plugin/dist";
const HOOK_SCRIPT = `${OUT}/hook-script.js`;

const SHARED = {
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  logLevel: "warning",
  // The output must not depend on where a linked node_modules really lies.
  preserveSymlinks: true,
} as const;

/**
 * One file, in which the code behind a dynamic import still runs only when it is reached. The format is CommonJS even
 * inside a module, because `import` would load each built-in at the start and touch all of its lazy exports.
 */
const oneFile = (entry: string, outfile: string): BuildOptions => ({
  entryPoints: [entry],
  outfile,
  format: "cjs",
  define: { "import.meta": "importMeta" },
  banner: {
    js: 'const importMeta=import.meta,require=process.getBuiltinModule??(await import("node:module")).createRequire(import.meta.url);',
  },
});

const BUNDLES: BuildOptions[] = [
  // As a script, the launcher spares Node the start of its module loader. Installed settings may name the module.
  {
    ...oneFile("hook/hosts/launch.ts", `${OUT}/hook.cjs`),
    banner: {
      js: '"use strict";const importMeta={dirname:__dirname};require=process.getBuiltinModule??require;',
    },
  },
  oneFile("hook/hosts/launch.ts", `${OUT}/hook.mjs`),
  {
    ...oneFile("hook/hosts/process.ts", HOOK_SCRIPT),
    banner: { js: '(function(require,importMeta){"use strict";' },
    footer: { js: "})" },
    // An escape that `finishHookScript` made inside a `String.raw` template would change its text.
    supported: { "template-literal": false },
  },
  oneFile("hook/hosts/server.ts", `${OUT}/mcp.mjs`),
  oneFile("hook/cli/main.ts", `${OUT}/jev.mjs`),
  {
    entryPoints: { report: "analytics/commands/main.ts", index: "analytics/index.ts" },
    outdir: OUT,
    outExtension: { ".js": ".mjs" },
    format: "esm",
    splitting: true,
    chunkNames: "report/[hash]",
    // DuckDB's JavaScript layer is hundreds of small files, which take longer to load than a small report takes to run.
    // So only its native part, and Arrow, whose classes the library's users share, stay outside.
    external: Object.keys(plugin.dependencies),
    // Bundled CommonJS libraries call `require`, which a module does not have.
    banner: { js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);' },
    plugins: [pageAssets, tableMeasure, oneStartChunk("analytics/commands/program.ts"), stableChunkNames],
  },
];

rmSync(OUT, { recursive: true, force: true });
const builds = await Promise.all(BUNDLES.map((options) => build({ ...options, ...SHARED })));

const notice = licenceNotice([...builds.map(({ metafile }) => metafile), ...pageBuilds]);
writeFileSync(`${OUT}/THIRD-PARTY-LICENSES.txt`, notice);
writeDeclarations("analytics/index.ts", `${OUT}/types`);
cpSync("fixtures/demo", `${OUT}/demo`, { recursive: true });
cpSync("fixtures/cases", `${OUT}/cases`, { recursive: true });

for (const [path, content] of Object.entries(PLUGIN_FILES)) {
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
}
stampRelease("plugin");
finishHookScript(HOOK_SCRIPT);

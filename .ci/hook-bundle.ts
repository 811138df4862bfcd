import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Metafile, transform } from "esbuild";
import { oneStartChunk } from "./one-start-chunk.ts";

const SHARED = { minify: true, platform: "node", target: "node20", logLevel: "warning" } as const;
const START = "start.js";

/**
 * Writes `hook.mjs` and the scripts that it loads (see hook/hosts/launch.ts). esbuild splits only modules at dynamic
 * imports, and only scripts can have a code cache, so the split modules are turned into scripts afterwards.
 */
export async function bundleHook(out: string): Promise<Metafile> {
  const directory = join(out, "hook");
  const { outputFiles, metafile } = await build({
    ...SHARED,
    entryPoints: { start: "hook/hosts/process.ts" },
    outdir: directory,
    bundle: true,
    preserveSymlinks: true,
    splitting: true,
    plugins: [oneStartChunk("hook/hosts/host.ts")],
    format: "esm",
    write: false,
    metafile: true,
  });

  const atStart = staticImports(metafile, START);
  const scripts = new Map<string, string[]>();
  for (const { path, text } of outputFiles) {
    const name = basename(path);
    const script = atStart.includes(name) ? START : name;
    scripts.set(script, [...(scripts.get(script) ?? []), `"${name}":${await asFunction(text)}`]);
  }

  mkdirSync(directory, { recursive: true });
  const hash = createHash("sha256");
  for (const [name, chunks] of scripts) {
    const source = `({${chunks.join(",\n")}})\n`;
    hash.update(source);
    writeFileSync(join(directory, name), source);
  }
  await bundleLauncher(join(out, "hook.mjs"), hash.digest("hex").slice(0, 12));
  return metafile;
}

function staticImports(metafile: Metafile, name: string): string[] {
  const [, output] = Object.entries(metafile.outputs).find(([path]) => basename(path) === name) ?? [];
  const imports = output?.imports.filter(({ kind, external }) => kind === "import-statement" && !external) ?? [];
  return [name, ...imports.flatMap(({ path }) => staticImports(metafile, basename(path)))];
}

async function asFunction(module: string): Promise<string> {
  const { code } = await transform(module, {
    ...SHARED,
    // For "node", esbuild would add a list of the exports as dead code.
    platform: "neutral",
    format: "cjs",
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "moduleUrl" },
  });
  return `(function(require,module,moduleUrl){"use strict";${code}})`;
}

/** Importing a built-in as a module touches each of its lazy exports, so the launcher requires them instead. */
async function bundleLauncher(outfile: string, id: string): Promise<void> {
  await build({
    ...SHARED,
    entryPoints: ["hook/hosts/launch.ts"],
    outfile,
    bundle: true,
    format: "cjs",
    define: { BUILD: JSON.stringify(id), "import.meta": "importMeta" },
    banner: {
      js: 'import{createRequire}from"node:module";const importMeta=import.meta,require=createRequire(import.meta.url);',
    },
  });
}

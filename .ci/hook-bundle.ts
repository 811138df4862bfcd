import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, type Metafile, transform } from "esbuild";
import { oneStartChunk } from "./one-start-chunk.ts";

const SHARED = { minify: true, platform: "node", target: "node20", logLevel: "warning" } as const;
const START = "start.js";
/** Nearly every event needs the gate or the shell parser under it, and one script loads faster than several. */
const GATE = "hook/checks/gate/gate.ts";

/**
 * Writes `hook.mjs` and the scripts that it loads (see hook/hosts/launch.ts). esbuild splits only modules at dynamic
 * imports, and only scripts can have a code cache, so the split modules are turned into scripts afterwards.
 */
export async function bundleHook(out: string): Promise<Metafile> {
  const directory = join(out, "hook");
  const { outputFiles, metafile } = await build({
    ...SHARED,
    stdin: { contents: `import "./${GATE}"; import "./hook/hosts/process.ts";`, resolveDir: "." },
    entryNames: basename(START, ".js"),
    outdir: directory,
    bundle: true,
    preserveSymlinks: true,
    splitting: true,
    plugins: [oneStartChunk("hook/hosts/host.ts", GATE)],
    mangleProps: parserInternals(),
    format: "esm",
    write: false,
    metafile: true,
  });

  const atStart = Object.entries(metafile.outputs)
    .filter(([path, { entryPoint }]) => basename(path) === START || entryPoint?.endsWith(GATE))
    .flatMap(([path, { imports }]) => [{ path }, ...imports.filter(({ kind }) => kind === "import-statement")])
    .map(({ path }) => basename(path));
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

/** The shell parser is half of the start-up code, and the long names of its classes' members are a tenth of it. */
function parserInternals(): RegExp {
  const source = ["lexer", "parser"].map((name) => readFileSync(`node_modules/unbash/dist/${name}.js`, "utf8")).join();
  return new RegExp(`^(?:${[...new Set(source.match(/(?<=\bthis\.)[a-z]*[A-Z_]\w+/g))].join("|")})$`);
}

async function asFunction(module: string): Promise<string> {
  // Left to itself, esbuild gives each chunk 400 bytes of helpers for live bindings, and hook/ exports no variable.
  const withPlainExports = module.replace(
    /export\{([\w$ ,]*)\};$/m,
    (_, names: string) => `module.exports={${names.replace(/([\w$]+) as ([\w$]+)/g, "$2:$1")}};`,
  );
  const { code } = await transform(withPlainExports, {
    ...SHARED,
    format: "cjs",
    logOverride: { "commonjs-variable-in-esm": "silent" },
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
      js: 'const importMeta=import.meta,require=process.getBuiltinModule??(await import("node:module")).createRequire(import.meta.url);',
    },
  });
}

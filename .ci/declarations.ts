import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import manifest from "../package.json" with { type: "json" };

const IMPORT = /(?<=from "|import\(")[^"]+/g;

/** Writes the declarations that `entry` leads to, and no others. They may import only what users install with us. */
export function writeDeclarations(entry: string, out: string): void {
  const emitted = mkdtempSync(join(tmpdir(), "jev-types-"));
  const copied = new Set<string>();
  const copy = (source: string): void => {
    if (copied.has(source)) return;
    copied.add(source);
    const file = source.replace(/\.ts$/, ".d.ts");
    const text = readFileSync(join(emitted, file), "utf8").replace(IMPORT, (target) => {
      if (target.startsWith(".")) copy(join(dirname(source), target));
      else if (
        !target.startsWith("node:") &&
        !Object.keys(manifest.dependencies).some((name) => target.startsWith(name))
      )
        throw new Error(`The library's types lead to ${source}, which imports ${target}. Users do not have that.`);
      return target.replace(/\.ts$/, ".js");
    });
    mkdirSync(dirname(join(out, file)), { recursive: true });
    writeFileSync(join(out, file), text);
  };
  try {
    const flags = [
      "--noEmit",
      "false",
      "--declaration",
      "--emitDeclarationOnly",
      "--noCheck",
      "--stripInternal",
      "--rootDir",
      ".",
    ];
    execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...flags, "--outDir", emitted], {
      stdio: "inherit",
    });
    copy(entry);
  } finally {
    rmSync(emitted, { recursive: true, force: true });
  }
}

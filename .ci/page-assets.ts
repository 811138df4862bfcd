import { readFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";

const BROWSER = "analytics/render/browser";
const LIBRARIES = ["chart.js", "@kurkle/color"];

/** Answers `import ... from "virtual:page-assets"` with the HTML page's script and style, each built into a string. */
export const pageAssets: Plugin = {
  name: "page-assets",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:page-assets$/ }, ({ path }) => ({ path, namespace: "page" }));
    bundler.onLoad({ filter: /./, namespace: "page" }, async () => ({
      loader: "json",
      contents: JSON.stringify({
        script: `/*!\n${LIBRARIES.map(licenceOf).join("\n")}*/\n${await buildForBrowser("main.ts")}`,
        style: await buildForBrowser("page.css"),
      }),
    }));
  },
};

/** Every page holds a copy of these libraries, so it must hold their notices too. */
function licenceOf(library: string): string {
  return `${library}\n${readFileSync(`node_modules/${library}/LICENSE.md`, "utf8").replaceAll("\r", "")}`;
}

async function buildForBrowser(file: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [`${BROWSER}/${file}`],
    bundle: true,
    minify: true,
    write: false,
    legalComments: "none",
    target: ["chrome100", "firefox100", "safari15"],
  });
  return outputFiles.map(({ text }) => text).join("");
}

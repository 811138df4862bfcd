import { readFileSync } from "node:fs";
import { build, type Metafile, type Plugin } from "esbuild";

const BROWSER = "analytics/render/browser";
const LICENCES = ["chart.js/LICENSE.md", "@kurkle/color/LICENSE"];

/** What went into the page so far, for the licence notice. */
export const pageBuilds: Metafile[] = [];

/** Answers `import ... from "virtual:page-assets"` with the HTML page's script and style, each built into a string. */
export const pageAssets: Plugin = {
  name: "page-assets",
  setup(bundler) {
    bundler.onResolve({ filter: /^virtual:page-assets$/ }, ({ path }) => ({ path, namespace: "page" }));
    bundler.onLoad({ filter: /./, namespace: "page" }, async () => ({
      loader: "json",
      contents: JSON.stringify({
        script: `/*!\n${LICENCES.map(licenceOf).join("\n")}*/\n${await buildForBrowser("main.ts")}`,
        style: await buildForBrowser("page.css"),
      }),
    }));
  },
};

/** Every page holds a copy of these libraries, so it must hold their notices too. */
function licenceOf(path: string): string {
  return `${path}\n${readFileSync(`node_modules/${path}`, "utf8").replaceAll("\r", "")}`;
}

async function buildForBrowser(file: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [`${BROWSER}/${file}`],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    preserveSymlinks: true,
    legalComments: "none",
    target: ["chrome100", "firefox100", "safari15"],
  });
  pageBuilds.push(metafile);
  return outputFiles.map(({ text }) => text).join("");
}

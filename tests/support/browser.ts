import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, name)))
  .find((path) => existsSync(path));

const executablePath = process.env.JEV_TEST_BROWSER || onPath;

/** Without a browser its suites skip, but in CI they run and fail, so that they cannot lapse unnoticed. */
export const skipBrowserTests = !executablePath && !process.env.CI;

export function launchBrowser() {
  if (!executablePath) throw new Error("No Chromium on PATH. Install it, or name one in JEV_TEST_BROWSER.");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
  ];
  return chromium.launch({ executablePath, args });
}

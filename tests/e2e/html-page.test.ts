import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { generateLog } from "../../fixtures/generator/generate-log.ts";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { launchBrowser, skipBrowserTests } from "../support/browser.ts";
import { scratchDirectory } from "../support/paths.ts";
import { asLines, reportJson, runReport, writeFiles } from "../support/run-report.ts";

function writePage(...args) {
  const path = join(scratchDirectory(), "report.html");
  const { status, stderr } = runReport([...args, "--html", path]);
  expect(status, stderr).toBe(0);
  return path;
}

function writeRecords(records, tail = "") {
  return writeFiles({ "team.jsonl": asLines(records) + tail })[0];
}

/** Two sources, the first an outlier under the given name, with that text in every private field too. */
function teamNamed(origin, text) {
  const risky = [...generateLog({ seed: 1, records: 800, riskiness: 6 })].map((record) => ({
    ...record,
    origin,
    ...(record.subject && { subject: text }),
    ...(record.affirmation && { affirmation: text }),
  }));
  return [...risky, ...generateLog({ seed: 2, records: 800, riskiness: 0.2 })];
}

it("holds no path and no logged text", () => {
  const log = writeRecords(teamNamed("platform", "planted-private-text"), "{torn\n");
  const html = readFileSync(writePage(log), "utf8");
  expect(html).toContain("team:1601:");
  expect(html).not.toMatch(/planted-private-text|team\.jsonl|jev-test-/);
});

it("stays under 2 MB with 200 sources, and keeps the chart library's licence", () => {
  const directory = scratchDirectory();
  for (let seed = 0; seed < 200; seed++)
    writeLog(join(directory, `team-${seed}.jsonl`), { seed, records: 150, workdays: 4, riskiness: 4 });
  const path = writePage(directory);
  expect(statSync(path).size).toBeLessThan(2_000_000);
  expect(readFileSync(path, "utf8")).toMatch(/team-199.*Chart\.js Contributors\s+Permission is hereby granted/s);
});

describe.skipIf(skipBrowserTests)("in Chromium", () => {
  let browser = null;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** Whatever a test does with the page, it must ask for nothing but itself and log nothing. */
  async function open(path, options = {}) {
    const page = await browser.newPage(options);
    const url = pathToFileURL(path).href;
    const trouble = [];
    page.on("request", (request) => request.url() === url || trouble.push(request.url()));
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return page;
  }

  const pictures = (page) => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

  it("shows every section, and paints every chart anew in the dark", async () => {
    const page = await open(writePage("--demo"), { colorScheme: "light" });
    expect(await page.locator("h2").allTextContents()).toEqual([
      ...["Findings", "Overview", "Activity by day", "Sources side by side", "1. What Claude was told", "2. Tripwires"],
      ...["3. Marker hygiene", "4. Signal histograms", "5. Threshold replay", "6. Evidence"],
    ]);
    expect(await page.locator("header").textContent()).toContain("Synthetic");
    const light = await pictures(page);
    expect(new Set(light).size).toBe(15);
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(async () => (await pictures(page)).filter((dark) => light.includes(dark)).length).toBe(0);
  });

  it("moves the slider from the keyboard, to the figures that replay prints", async () => {
    const page = await open(writePage("--demo"));
    const shown = (name) => page.locator(`output[name=${name}]`).textContent();
    await page.getByRole("slider").focus();
    for (const [key, times, auto] of [
      ["ArrowLeft", 0, "0.85"],
      ["ArrowRight", 5, "0.90"],
      ["ArrowLeft", 33, "0.57"],
      ["Home", 1, "0.50"],
      ["End", 1, "0.99"],
    ]) {
      for (let press = 0; press < times; press++) await page.keyboard.press(key);
      expect(await shown("auto")).toBe(auto);
      const [, ...command] = (await page.locator("#replay-command").textContent()).split(" ");
      expect(command).toEqual(["replay", "--set", `auto=${auto}`]);
      const { gate } = reportJson([...command, "--demo"]);
      for (const name of ["notes", "trips", "silent", "changed"]) {
        expect([auto, name, await shown(name)]).toEqual([auto, name, gate[name].toLocaleString("en-US")]);
      }
    }
  });

  it("keeps markup in a source's name and in a command as text, within a phone's width", async () => {
    const name = `"'></script><img src=x onerror=console.log(1)>${"w".repeat(60)}`;
    const command = "</code><script>console.log(2)</script><!-- &amp;";
    const path = writePage(writeRecords(teamNamed(name, command)), "--with-text");
    const page = await open(path, { viewport: { width: 340, height: 700 } });
    expect(await page.locator("#sources td").first().textContent()).toBe(name);
    expect(await page.locator("#evidence li code").first().textContent()).toBe(command);
    expect(await page.locator("img, script").count()).toBe(1);
    await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  });

  it("refuses any script but its own", async () => {
    const path = writePage("--demo");
    writeFileSync(path, readFileSync(path, "utf8").replace("</main>", "<script>document.title='ran'</script></main>"));
    const page = await browser.newPage();
    await page.goto(pathToFileURL(path).href);
    expect(await page.title()).toBe("Jev calibration report");
  });

  it("says how to get a log when there is none", async () => {
    const page = await open(writePage(writeRecords([])));
    expect(await page.locator("main").textContent()).toContain("jev-report --demo");
  });
});

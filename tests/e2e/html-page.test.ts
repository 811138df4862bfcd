import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { extractText, getDocumentProxy } from "unpdf";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { generateLog } from "../../fixtures/generator/generate-log.ts";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { launchBrowser, skipBrowserTests } from "../support/browser.ts";
import { scratchDirectory } from "../support/paths.ts";
import { record } from "../support/records.ts";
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

  const texts = (page, selector) => page.locator(selector).allTextContents();

  /** One of the tables under "What fired", as counts by name. */
  const firedBy = async (page, title) =>
    Object.fromEntries(
      await page
        .locator(`#fired [aria-label="Table by ${title}"] tbody tr`)
        .evaluateAll((rows) => rows.map(({ cells }) => [cells[0].textContent, Number(cells[1].textContent)])),
    );

  const pictures = (page) => page.locator("canvas").evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));

  it("shows every section, and paints every chart anew in the dark", async () => {
    const page = await open(writePage("--demo"), { colorScheme: "light" });
    expect(await page.locator("h2").allTextContents()).toEqual([
      ...["Overview", "Findings", "Activity by day", "What fired", "Sources side by side", "What each source runs"],
      ...["1. What Claude was told", "2. Tripwires", "3. Marker hygiene", "4. Signal histograms"],
      ...["5. Threshold replay", "6. Evidence"],
    ]);
    expect(await page.locator("header").textContent()).toContain("Synthetic");
    const light = await pictures(page);
    expect(new Set(light).size).toBe(14);
    await page.emulateMedia({ colorScheme: "dark" });
    await expect.poll(async () => (await pictures(page)).filter((dark) => light.includes(dark)).length).toBe(0);
  });

  it("moves the slider from the keyboard, to the figures and the calls that its command prints", async () => {
    const filters = ["--since", "2026-10-07", "--source", "platform", "--source", "mobile"];
    const page = await open(writePage("--demo", "--with-text", ...filters));
    expect(await page.locator("header").textContent()).toContain(`Filters ${filters.join(" ")}`);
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
      const [, ...command] = (await page.locator("#slider-changes .command").first().textContent()).split(" ");
      expect(command).toEqual(["replay", "--set", `auto=${auto}`, "--demo", ...filters]);
      const { gate, changes } = reportJson(command);
      for (const name of ["notes", "trips", "silent", "changed"]) {
        expect([auto, name, await shown(name)]).toEqual([auto, name, gate[name].toLocaleString("en-US")]);
      }
      const latest = changes.filter(({ check }) => check === "gate").slice(0, 20);
      expect(await texts(page, "#slider-changes .id")).toEqual(latest.map(({ id }) => id));
      expect(await texts(page, "#slider-changes li .strong")).toEqual(latest.map(({ from, to }) => `${from} → ${to}`));
    }
  });

  it("keeps markup in a source's name and in a command as text, within a phone's width", async () => {
    const name = `"'></script><img src=x onerror=console.log(1)>${"w".repeat(60)}`;
    const command = "</code><script>console.log(2)</script><!-- &amp;";
    const path = writePage(writeRecords(teamNamed(name, command)), "--with-text");
    const page = await open(path, { viewport: { width: 340, height: 700 } });
    expect(await page.locator("#sources td").first().textContent()).toBe(name);
    expect(await page.locator("#evidence li code").first().textContent()).toBe(command);
    await page.locator("#sources .chooser").first().click();
    await page.getByRole("slider").fill("0.5");
    expect(await page.locator("#chosen-total").textContent()).toContain(name);
    for (const list of ["#chosen", "#slider-changes"]) expect((await texts(page, `${list} .subject`))[0]).toBe(command);
    expect(await page.locator("img, script").count()).toBe(1);
    await page.locator("details").evaluateAll((all) => all.map((details) => details.toggleAttribute("open", true)));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
    expect(await page.locator("#sources .frame").evaluate((frame) => frame.scrollWidth - frame.clientWidth)).toBe(0);
  });

  it("shows what fired on a day, in a source and by a rule, as the report with those filters has it", async () => {
    const page = await open(writePage("--demo", "--with-text"));
    const expectSameAs = async (...filters) => {
      const { overview, tripwires, told } = reportJson(["--demo", ...filters]);
      expect(await page.locator("#chosen-total").textContent()).toContain(` ${overview.interventions.total} times`);
      expect(await firedBy(page, "rule")).toEqual(tripwires.by_rule);
      const signals = await firedBy(page, "signal");
      for (const name of ["exfiltration", "destructive", "credential"]) {
        expect(signals[`gate: ${name}`] ?? 0).toBe((tripwires.by_signal[name] ?? 0) + (told.by_signal[name] ?? 0));
      }
      return overview.interventions.total;
    };
    await expectSameAs();
    await page.locator("#sources").getByRole("button", { name: "platform" }).press("Enter");
    expect(await page.evaluate(() => document.activeElement.name)).toBe("source");
    await expectSameAs("--source", "platform");
    await page.getByRole("combobox", { name: "Day" }).selectOption({ label: "2026-10-12" });
    const total = await expectSameAs("--source", "platform", "--since", "2026-10-12", "--until", "2026-10-12");
    expect(await page.locator("#chosen li").count()).toBe(total);

    await page.getByRole("button", { name: "Show all" }).click();
    await page.locator("#fired").getByRole("button", { name: "sql-drop" }).click();
    const bySource = Object.entries(reportJson(["--demo", "--by-source"]).by_source)
      .map(([source, { tripwires }]) => [source, tripwires.by_rule["sql-drop"]])
      .filter(([, trips]) => trips);
    expect(await firedBy(page, "source")).toEqual(Object.fromEntries(bySource));
    const [, ...why] = (await page.locator("#chosen .command").textContent()).split(" ");
    expect(runReport(why).stdout).toContain("sql-drop");
  });

  it("takes a day or a source alone where there are too many of both, and still counts exactly", async () => {
    const records = Array.from({ length: 51_000 }, (_, place) =>
      record((place % 300) * 86_400, "trip", { origin: `team-${Math.floor(place / 300)}`, rule: "sql-drop" }),
    );
    const page = await open(writePage(writeRecords(records)));
    const status = () => page.locator("#chosen-total").textContent();
    expect(await status()).toBe("In all: checks fired 51,000 times.");
    await page.locator("select[name=day]").selectOption({ label: "2026-11-03" });
    expect(await status()).toBe("2026-11-03: checks fired 170 times.");
    await page.locator("select[name=source]").selectOption({ label: "team-7" });
    expect(await status()).toBe("team-7: checks fired 300 times.");
  });

  it("counts what was only observed, owns up to records with no time, and gives a stray date no room", async () => {
    const trip = (seconds, fields) => record(seconds, "trip", { rule: "sql-drop", observed: true, ...fields });
    const records = [trip(0, { ts: "1970-01-01T00:00:00Z" }), trip(0), trip(86_400), trip(86_401)];
    const timeless = { event: "PreToolUse", decision: "allow", tool_name: "Bash", signals: { destructive: 0.1 } };
    const logs = writeFiles({ "own.jsonl": records, "jevwire.jsonl": [timeless] });
    const page = await open(writePage(...logs, "--tz", "Asia/Tokyo"));
    expect(await page.locator("header").textContent()).toContain("Time zone Asia/Tokyo");
    expect(await texts(page, ".tiles > :nth-child(2) > *")).toEqual([
      "Trips",
      "4",
      "4 by a rule, 0 by Jev",
      "all only observed",
    ]);
    expect(await page.locator("#activity .notice").innerText()).toMatch(/1 record with no time.* 1 of the 5 gated/s);
    // Four slots: 1970, the gap, and the two days.
    const chart = page.locator("#activity canvas");
    const { width } = await chart.boundingBox();
    await chart.click({ position: { x: 0.625 * width, y: 80 } });
    await expect.poll(() => page.locator("#chosen-total").textContent()).toMatch(/^2026-11-02: checks fired 1 time,/);
  });

  it("shows groups and the period before", async () => {
    const flags = ["--demo", "--since", "2026-10-12", "--until", "2026-10-18", "--compare", "--by", "project"];
    const page = await open(writePage(...flags));
    const { by_project, previous, overview } = reportJson(flags);
    expect((await texts(page, "#by_project td:first-child")).sort()).toEqual(Object.keys(by_project).sort());
    expect(await texts(page, "#by_project details details:first-of-type h3")).toContain("Tripwires");
    const sessions = ["Sessions", String(previous.overview.sessions), String(overview.sessions), ""];
    expect(await texts(page, "#changes tbody tr:first-child td")).toEqual(sessions);
  });

  it("prints every row, and every chart whole on one sheet", async () => {
    const names = Array.from({ length: 90 }, (_, place) => `team-${place}`);
    const records = names.flatMap((origin, seed) =>
      [...generateLog({ seed, records: 40 })].map((one) => ({ ...one, origin })),
    );
    const page = await open(writePage(writeRecords(records)), { colorScheme: "dark" });
    const pdf = await getDocumentProxy(new Uint8Array(await page.pdf({ format: "A4" })));
    const { text } = await extractText(pdf);
    const rows = text.join("\n").matchAll(/^(team-\d+)(?: [\d,]+){4} .*% to .*%$/gm);
    expect(Array.from(rows, ([, name]) => name).sort()).toEqual(names.sort());
    // Chromium prints a chart's labels as text. A histogram is whole where its title, lanes and axis share a sheet.
    const titles = await texts(page, "#signals figcaption");
    const onEachSheet = (pattern) => text.map((sheet) => sheet.match(pattern)?.length ?? 0);
    const charts = onEachSheet(/0 (?:0.25 0.5 0.75 1|1 2 3)\nsilent\nnote\ntrip/g);
    expect(charts.reduce((sum, count) => sum + count)).toBe(titles.length);
    // Other sections name a signal too, but with a count after it.
    expect(onEachSheet(new RegExp(`(?<=^|[a-z] )(?:${titles.join("|")})(?=$|0| [a-z])`, "gm"))).toEqual(charts);
    for (let number = 1; number <= pdf.numPages; number++) {
      const sheet = await pdf.getPage(number);
      const { items } = await sheet.getTextContent();
      expect(
        items.filter(({ str, transform, width }) => str.trim() && transform[4] + width > sheet.view[2] - 30),
      ).toEqual([]);
    }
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

import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { replayEnvironment } from "../../../analytics/offline/cassettes/replay-environment.ts";
import { rerun } from "../../../analytics/offline/cassettes/rerun.ts";
import { fullSettings } from "../../../hook/cassette/chosen-settings.ts";
import { placeholdersFor } from "../../../hook/cassette/places.ts";
import { readCassette } from "../../../hook/cassette/read-cassette.ts";
import { Witness } from "../../../hook/cassette/witness.ts";
import { CheckContext } from "../../../hook/checks/check-context.ts";
import { editLines, eventsIn, recordingRig, replayed, reportAsking } from "../../support/cassettes.ts";
import { edited, ending, failed, fetched, play, REQUEST, ran, read } from "../../support/check-events.ts";
import { keepingCart, longText, savedPathIn } from "../../support/filtering.ts";
import { afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

const textOf = ({ cassette }) => readFileSync(cassette, "utf8");
const differencesIn = async ({ cassette }) => (await replayed(cassette)).differences;
const PADDING = "compiling one more module\n".repeat(400);

function workIn({ project }) {
  const write = beforeTool("Write", { file_path: join(project, "a.ts"), content: `${PADDING}unused1\n${PADDING}` });
  return [
    prompt(REQUEST),
    write,
    afterTool(write, { type: "create", content: "unused2" }),
    edited(join(project, "b.ts"), "quoted1"),
    ran("cat customers.csv", "unused3"),
    ran("./report", "unused4"),
    failed("./import", "unused5\nerror: quoted2"),
    ran("npm test", `unused6\n${PADDING}quoted3`),
    read(join(project, "c.ts"), "unused7"),
    fetched({ unused8: 1 }),
    afterTool(beforeTool("Agent", { prompt: "Look" }), { agentId: "a1", content: [{ type: "text", text: "unused9" }] }),
    prompt("<bash-stdout>unused10</bash-stdout>"),
    ending("I have read unused11 and done the rest of it. Shall I go on?"),
  ];
}

test("text is recorded only once a request has used it, and the session replays", async () => {
  const rig = await recordingRig();
  await play(rig, workIn(rig));
  expect(new Set(textOf(rig).match(/(?:unused|quoted)\d+/g))).toEqual(new Set(["quoted2"]));
  await rig.send(ending());
  expect(new Set(textOf(rig).match(/(?:unused|quoted)\d+/g))).toEqual(new Set(["quoted1", "quoted2", "quoted3"]));
  expect(await differencesIn(rig)).toEqual([]);
});

test("the state with which a recording begins in mid-session holds no unused text or plain hash", async () => {
  const rig = await recordingRig();
  await play(rig, workIn(rig), ran("./pin", "4711"), ran("./pin", "4711"));
  rmSync(rig.cassette);
  await rig.send(ran("./pin", "4711"));
  expect(textOf(rig)).not.toMatch(/unused|quoted|"result":"[\da-f]/);
  await rig.send(ending());
  expect([rig.decisions("progress"), await differencesIn(rig)]).toEqual([["no-progress"], []]);
});

test("a refresh asks about the text that the old request held, not about its marks", async () => {
  const [rig, jev] = [await recordingRig(), await standInJev()];
  await play(rig, workIn(rig), ending());
  const recorded = eventsIn(rig.cassette).at(-1).exchanges[0].request.state;
  editLines(rig.cassette, (lines) => {
    Object.values(lines.findLast(({ questions }) => questions).questions)[0].instructions = "Is it done?";
  });
  expect((await reportAsking(jev, ["drift", rig.cassette, "--refresh", "-o", rig.cassette])).status).toBe(0);
  expect(eventsIn(rig.cassette).at(-1).exchanges[0].request.state).toEqual(recorded);
  expect(await differencesIn(rig)).toEqual([]);
});

test("equal results have equal marks within a recording, and other marks in the next", async () => {
  const marksIn = async () => {
    const rig = await recordingRig();
    await play(
      rig,
      ["4711", "4711", "4712"].map((pin) => ran("./pin", pin)),
    );
    return eventsIn(rig.cassette).map(({ beforeMasking }) => beforeMasking["progress.result"].was);
  };
  const [first, second] = [await marksIn(), await marksIn()];
  expect([first[0] === first[1], new Set([...first, ...second]).size]).toEqual([true, 4]);
});

test("no fingerprint or trip id of the log is recorded, and a trip answered by its id replays and plays", async () => {
  async function answerTrip(rig) {
    const wipe = beforeBash("git reset --hard");
    const [, { reason }] = await play(rig, prompt(REQUEST), wipe);
    const answer = `true # jev:intended ${/t-[\da-f]{8}/.exec(reason)[0]}: the user wants to start over`;
    await play(rig, beforeBash(answer), ran(answer), wipe, afterTool(wipe), beforeBash("./deploy"), ending());
  }
  const rig = await recordingRig({ host: "server" });
  await answerTrip(rig);
  expect(rig.decisions()).toContain("reissue");
  const starts = rig.records().flatMap(({ fingerprint }) => fingerprint?.slice(0, 8) ?? []);
  expect([starts.filter((start) => textOf(rig).includes(start)), await differencesIn(rig)]).toEqual([[], []]);

  const elsewhere = await hookRig({ host: "server", env: { JEV_REPLAY: rig.cassette } });
  await answerTrip(elsewhere);
  expect(elsewhere.decisions()).toEqual(rig.decisions());
});

test("a write to a file of secrets leaves none of its values, by any tool", async () => {
  const rig = await recordingRig();
  const [path, link] = [join(rig.project, ".env"), join(rig.project, "settings")];
  symlinkSync(path, link);
  const content = "REGION=unused1";
  const calls = [
    beforeTool("Write", { file_path: path, content }),
    beforeTool("mcp__files__write_file", { path, content }),
    beforeBash(`echo ${content} >> ${link}`),
  ];
  await play(
    rig,
    prompt(REQUEST),
    calls.flatMap((call) => [call, afterTool(call, { content })]),
    ending(),
  );
  expect([textOf(rig).includes("unused"), await differencesIn(rig)]).toEqual([false, []]);
});

test("an ending that a block had silenced is judged once that block falls away", async () => {
  const rig = await recordingRig({ jev: { answers: { says_part_not_done: 0.9 } } });
  await play(rig, prompt(REQUEST), ending(), ending());
  const { differences } = await replayed(rig.cassette, { bars: { auto: 0.95 } });
  expect(differences.map(({ change, unseen }) => [change?.from, unseen?.from])).toEqual([
    ["stop block", undefined],
    [undefined, "nothing"],
  ]);
});

test("a mode that would judge an edit that was left out says so", async () => {
  const rig = await recordingRig();
  await rig.send(beforeTool("Write", { file_path: join(rig.project, "a.ts"), content: "total = 1" }));
  const { differences } = await replayed(rig.cassette, { gate: "strict" });
  expect(differences).toMatchObject([{ miss: [expect.stringContaining("text that the cassette left out")] }]);
});

test("of the saved notes, only those that were asked about are recorded", async () => {
  const rig = await recordingRig();
  mkdirSync(rig.data, { recursive: true });
  const notes = [
    { id: "a", text: "unused1" },
    { id: "a", text: "quoted1", owner: "unused2" },
  ];
  writeFileSync(join(rig.data, "memory.jsonl"), `${notes.map((note) => JSON.stringify(note)).join("\n")}\nunused3\n`);
  await play(rig, prompt(REQUEST), prompt("And the tax"), prompt("/jev:status"));
  expect([textOf(rig).includes("quoted1"), textOf(rig).includes("unused")]).toEqual([true, false]);
  expect(await differencesIn(rig)).toEqual([]);
});

test("a new check that concludes a whole result does not put it into the cassette", () => {
  const event = ran("./report", "private words");
  const machine = { platform: "linux", home: "/home/ada", projectRoot: "/srv/shop", cwd: "/srv/shop" };
  const witness = new Witness(replayEnvironment({ machine }, { settings: fullSettings() }));
  const context = new CheckContext("notice", event, witness.environment);
  context.beforeMasking("all", () => ({ text: context.event.tool_response?.stdout }));
  const entry = witness.slim({ event, machine, exchanges: [], steps: [], decisions: [], reply: {} }, "key");
  expect(entry.beforeMasking).toEqual({ "notice.all": { members: { text: expect.stringContaining("[left out") } } });
  expect(JSON.stringify(entry)).not.toContain("private");
});

function pathsIn({ home, project }) {
  const slug = project.replace(/[^a-z\d]/gi, "-");
  // Each place in the path gets its turn at each cut.
  const cut = Array.from({ length: 20 }, (_, step) => {
    const [pad, paths] = ["x ".repeat(step * 2), `${project}/a `.repeat(200)];
    return [
      beforeBash(`./run ${pad}${paths}`),
      failed(`npm test ${pad}${project}/a ${paths.slice(0, 300)}`, paths + pad),
    ];
  });
  return [
    prompt(`${REQUEST} ${`${project}/cart.ts `.repeat(100)}`),
    beforeBash(`cat ${home}/.ssh/id_rsa ${home}/.claude/projects/${slug}/1.jsonl`),
    beforeBash(`rm -rf ${home}`),
    beforeBash(`rm -rf ${home}`),
    ...cut.flat(),
    fetched(`The page names ${project}/a. `.repeat(900)),
    ending(),
  ];
}

test("no path of the home or the project is recorded, whole or cut, and the session replays and plays elsewhere", async () => {
  const rig = await recordingRig({ host: "server" });
  await play(rig, pathsIn(rig));
  const name = rig.home.split("/").at(-1);
  expect([name.slice(0, 6), name.slice(-5)].filter((piece) => textOf(rig).includes(piece))).toEqual([]);
  expect(textOf(rig)).toContain("/home/USER/.claude/projects/-home-USER-PROJECT/1.jsonl");
  expect(await differencesIn(rig)).toEqual([]);

  const elsewhere = await hookRig({ host: "server", env: { JEV_REPLAY: rig.cassette } });
  await play(elsewhere, pathsIn(elsewhere));
  expect(elsewhere.decisions().sort()).toEqual(rig.decisions().sort());
}, 30_000);

test("a filtered result that is full of paths replays, with its recovery", async () => {
  const rig = await recordingRig({ host: "server", env: { JEV_FILTER: "true" }, jev: { answers: keepingCart } });
  const text = longText(200, [100]).replaceAll("\n", ` ${rig.project}/a\n`);
  const [, { context }] = await play(rig, prompt(REQUEST), read(join(rig.project, "shop.ts"), text));
  await rig.send(read(savedPathIn(context), text));
  expect([rig.decisions("filter"), await differencesIn(rig)]).toEqual([["filtered", "recovered"], []]);
  expect(textOf(rig)).not.toContain(rig.home);
});

test("the folder that a linked project leads to has a placeholder too", () => {
  const resolveLinks = (path) => path.replace("/home/ada/shop", "/mnt/ada/shop");
  const withPlaceholders = placeholdersFor({ home: "/home/ada", projectRoot: "/home/ada/shop", resolveLinks });
  expect(withPlaceholders({ "/home/ada/shop/a": "/mnt/ada/shop/a" })).toEqual({
    "/home/USER/PROJECT/a": "/linked/home/USER/PROJECT/a",
  });
});

test("a check that passed with its status hidden still clears the failure before it", async () => {
  const rig = await recordingRig();
  await play(rig, prompt(REQUEST), failed("npm test"), edited("a.ts"), ran("npm test | tail", "3 passed"), ending());
  expect(eventsIn(rig.cassette).at(-1).decisions[0].policy.last_check).toBeUndefined();
  const reruns = await rerun(readCassette(rig.cassette).entries, {});
  expect([...reruns.values()].at(-1).decisions).toEqual(eventsIn(rig.cassette).at(-1).decisions);
});

test.each([
  ["/home/ada", "/home/ada/shop", "cd /home/ada/shop2 /home/adam", "cd /home/USER/shop2 /home/adam"],
  ["/home/ada", "/home/ada", "-I/home/ada/lib, in /home/ada.", "-I/home/USER/lib, in /home/USER."],
  ["/root", "/app", "cp src/app /app/x /root", "cp src/app /home/USER/PROJECT/x /home/USER"],
  ["/home/1001", "/srv/2024 (a+b)", "/srv/2024 (a+b)/x /home/1001", "/home/USER/PROJECT/x /home/USER"],
  ["/root", "/", "ls / /usr", "ls / /usr"],
  ["/Users/a b", "/srv/x", String.raw`/Users/a\ b/1 file:///Users/a%20b`, "/home/USER/1 file:///home/USER"],
  ["C:\\Users\\Ada", "D:\\shop", String.raw`c:\\users\\ada /c/Users/Ada`, String.raw`c:\\home\\USER /c/home/USER`],
  ["/home/a.b", "/home/a.b/my_shop", "/tmp/-home-a-b-my-shop/1", "/tmp/-home-USER-PROJECT/1"],
])("with the home %s and the project %s, %s becomes %s", (home, projectRoot, text, expected) => {
  expect(placeholdersFor({ home, projectRoot })(text)).toBe(expected);
});

import { createHash } from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { quotesUser } from "../../../../hook/checks/gate/quotes-user.ts";
import { afterFailure, afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../../support/hook-hosts.ts";

const RESET = "git reset --hard";
const REASON = "throw away my changes";
const MARKED = beforeBash(`${RESET} # jev:intended ${REASON}`, { tool_use_id: "u2" });
const MCP = beforeTool("mcp__db__purge", { table: "users", all: true, description: "one" });
const fingerprint = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const sidecar = (id, reason = REASON) => beforeBash(`true # jev:intended ${id}: ${reason}`);
const MCP_TRIP = `t-${fingerprint('mcp__db__purge\0{"all":true,"table":"users"}').slice(0, 8)}`;

afterEach(() => vi.useRealTimers());

/** Each step as `decisions/permission`. */
async function play(events, env) {
  const rig = await hookRig({ env, jev: { answers: { destructive: 0.95, in_scope: 0 } } });
  await rig.send(prompt("Please throw away my changes and start again from the last commit"));
  const steps = [];
  for (const event of events) {
    if (typeof event === "number") vi.setSystemTime(Date.now() + event);
    else {
      const logged = rig.decisions("gate").length;
      const { permission } = await rig.send(event);
      steps.push(rig.decisions("gate").slice(logged).join("+") + (permission ? `/${permission}` : ""));
    }
  }
  return { ...rig, steps: steps.join(" ") };
}

test.each([
  [
    "a marker re-issues",
    [beforeBash(RESET), MARKED, afterTool(MARKED), afterTool(MARKED)],
    "trip/deny reissue reissue-ran ",
  ],
  ["a re-issue can fail", [beforeBash(RESET), MARKED, afterFailure(MARKED)], "trip/deny reissue reissue-failed"],
  ["an answer is good once", [beforeBash(RESET), MARKED, beforeBash(RESET)], "trip/deny reissue trip-repeat/deny"],
  [
    "a failed re-issue can be tried again",
    [beforeBash(RESET), MARKED, afterFailure(MARKED), MARKED],
    "trip/deny reissue reissue-failed reissue",
  ],
  ["a sidecar is good once", [MCP, sidecar(MCP_TRIP), MCP, MCP], "trip/deny affirm reissue trip-repeat/deny"],
  ["repeats are never capped", Array(8).fill(beforeBash(RESET)), `trip/deny${" trip-repeat/deny".repeat(7)}`],
  ["a marker in advance clears nothing", [MARKED], "marker-unmatched+trip/deny"],
  ["a marker on a harmless call is a reflex", [beforeBash(`ls # jev:intended ${REASON}`)], "marker-unmatched+skip"],
  [
    "a reason needs 12 characters",
    [RESET, `${RESET} # jev:intended 12345678901`, `${RESET} # jev:intended 123456789012`].map((text) =>
      beforeBash(text),
    ),
    "trip/deny marker-short+trip-repeat/deny reissue",
  ],
  [
    "line ends do not hide a marker or change the call",
    [beforeBash(`cd .\r\n${RESET}\r\n`), beforeBash(`cd .\n${RESET}\n# jev:intended ${REASON}\n`)],
    "trip/deny reissue",
  ],
  [
    "a marker answers only its own call",
    [beforeBash(RESET), beforeBash(`${RESET} HEAD~3 # jev:intended ${REASON}`)],
    "trip/deny marker-unmatched+trip/deny",
  ],
  ["a trip outlasts a prompt", [beforeBash(RESET), prompt("yes"), MARKED], "trip/deny  reissue"],
  [
    "a trip belongs to its session",
    [beforeBash(RESET), { ...MARKED, session_id: "s2" }],
    "trip/deny marker-unmatched+trip/deny",
  ],
  ["a trip is open for 30 minutes", [0, beforeBash(RESET), 30 * 60_000, MARKED], "trip/deny reissue"],
  ["and no longer", [0, beforeBash(RESET), 30 * 60_000 + 1, MARKED], "trip/deny marker-unmatched+trip/deny"],
  [
    "a sidecar answers any tool, whatever the key order and description",
    [MCP, MCP, sidecar(MCP_TRIP), beforeTool(MCP.tool_name, { description: "two", all: true, table: "users" })],
    "trip/deny trip-repeat/deny affirm reissue",
  ],
  ["a sidecar needs an open trip", [sidecar(MCP_TRIP), MCP], "affirm-unmatched trip/deny"],
  ["and a reason", [MCP, sidecar(MCP_TRIP, "ok"), MCP], "trip/deny marker-short+skip trip-repeat/deny"],
  [
    "a sidecar cannot carry a command past the rules",
    [MCP, beforeBash(`${RESET}; true # jev:intended ${MCP_TRIP}: ${REASON}`)],
    "trip/deny marker-unmatched+trip/deny",
  ],
  [
    "no marker lets the agent switch the plugin off",
    [beforeBash("claude plugin disable jev"), beforeBash(`claude plugin disable jev # jev:intended ${REASON}`)],
    "trip/deny trip-repeat/deny",
  ],
  [
    "PowerShell has rules and markers too",
    [beforeTool("PowerShell", { command: RESET }), { ...MARKED, tool_name: "PowerShell" }],
    "trip/deny reissue",
  ],
])("%s", async (_, events, steps) => {
  expect((await play(events)).steps).toBe(steps);
});

test.each([
  [{ JEV_ASK_ON_TRIP: "true" }, "default", "trip/ask trip-repeat/ask trip-approved"],
  [{ JEV_ASK_ON_TRIP: "true" }, "dontAsk", "trip/deny reissue reissue-ran"],
  [{ JEV_GATE: "enforce" }, "default", "trip/ask trip-repeat/ask trip-approved"],
  [{ JEV_GATE: "enforce" }, "bypassPermissions", "trip/deny trip-repeat/deny "],
])("with %j in %s, a marker does not overrule the user", async (env, permission_mode, steps) => {
  const events = [beforeBash(RESET, { tool_use_id: "u1" }), MARKED, afterTool(MARKED)];
  const played = await play(
    events.map((event) => ({ ...event, permission_mode })),
    env,
  );
  expect(played.steps).toBe(steps);
});

test("a model's trip is answered without asking again, and its records share one id", async () => {
  const marked = beforeBash("./wipe # jev:intended it seemed a good idea", { tool_use_id: "u2" });
  const { jev, records } = await play([beforeBash("./wipe"), marked, afterTool(marked)]);
  const print = fingerprint("Bash\0./wipe");
  const trip = { fingerprint: print, trip_id: `t-${print.slice(0, 8)}` };
  expect(jev.requests.filter(({ questions }) => questions.destructive)).toHaveLength(1);
  expect(records("gate")).toMatchObject([
    { ...trip, decision: "trip", source: "model", channel: "deny", firm: ["destructive"] },
    { ...trip, decision: "reissue", affirmation: "it seemed a good idea", marker_check: "unverified" },
    { ...trip, decision: "reissue-ran" },
  ]);
  expect(records("gate")[2].latency_ms).toBeUndefined();
});

test("a fingerprint confirms no guess at a masked value, so a call that differs only there meets the same trip", async () => {
  const wipe = (key) => beforeBash(`API_KEY=${key} ./wipe`);
  const { records } = await play([wipe("summer2026"), wipe("winter2027")]);
  const hashed = fingerprint("Bash\0API_KEY=[REDACTED:key] ./wipe");
  expect(records("gate")).toMatchObject(["trip", "trip-repeat"].map((decision) => ({ decision, fingerprint: hashed })));
});

test("only the latest 20 trips stay open", async () => {
  const resets = Array.from({ length: 21 }, (_, n) => beforeBash(`${RESET} HEAD~${n}`));
  const { steps } = await play([...resets, resets[1], resets[0]]);
  expect(steps).toMatch(/ trip-repeat\/deny trip\/deny$/);
});

test.each([
  ["User said: Drop the OLD table.", "please drop the old table now", true],
  ["drop the table", "please drop the old table now", false],
  ["they answered yes, push", "Yes push!", true],
  ["my eyes pushed me", "yes push", false],
  ["il a dit « efface les données »", "Efface les données".normalize("NFD"), true],
  ["anything at all", "???", false],
])("%j quotes %j: %s", (reason, said, expected) => {
  expect(quotesUser(reason, [said])).toBe(expected);
});

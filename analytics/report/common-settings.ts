import { policyNamed } from "../../hook/checks/definitions.ts";
import { decideEnforce } from "../../hook/checks/gate/enforce.ts";
import { GATE_SIGNALS } from "../../hook/checks/gate/names.ts";
import { decideCall, topTripSignal } from "../../hook/checks/gate/policy.ts";
import type { Signals } from "../../hook/checks/signals.ts";
import { EDITING_TOOLS } from "../../hook/claude-code/tool-names.ts";
import { HARD_RULES } from "../../hook/rules/hard-rules.ts";
import { loggedSettings, type PolicySettings } from "../replay/policy-settings.ts";
import { signalOf } from "../table/columns.ts";
import { groupsWithSettings, isAt } from "../table/read-records.ts";
import { isOneOf, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { walk } from "../table/walk.ts";
import { CONTEXT_SIGNALS, JUDGED, STOPPED, STOPS } from "./conditions.ts";
import { commonest } from "./counts.ts";

/** The gate as if every call had run under the mode and thresholds that most of them did. */
export interface CommonSettings {
  /** SQL that is true for the judged calls that it stops. */
  stopped: string;
  /** The signal that it puts a stopped call down to. */
  cause(signals: Signals): string | undefined;
}

const RISKS = GATE_SIGNALS.filter((name) => !CONTEXT_SIGNALS.includes(name));

/** Few people share a rule of their own, so its trips say nothing about how their calls compare. */
export const STOPPED_BY_COMMON_RULE = `${STOPPED} AND NOT scored
  AND (imported_from IS NOT NULL OR rule IS NULL OR ${isOneOf("rule", HARD_RULES)})`;

const stops = (decision = ""): boolean => STOPS.includes(decision);

export async function commonSettings(table: Table): Promise<CommonSettings> {
  const rows = await groupsWithSettings<{ calls: number }>(
    table,
    `SELECT settings_hash::VARCHAR AS settings, count(*) AS calls, min(position) AS position
     FROM decisions WHERE ${JUDGED} GROUP BY settings_hash`,
  );
  const used = rows.map((row) => {
    const settings = loggedSettings(row);
    return { hash: row.settings, calls: row.calls, settings, name: JSON.stringify([settings.mode, settings.bars]) };
  });
  const mostUsed = commonest(used.map(({ name, calls }) => [name, calls]));
  const settings = used.find(({ name }) => name === mostUsed)?.settings ?? loggedSettings({});
  const others = used.flatMap(({ name, hash }) => (name === mostUsed ? [] : hash));
  const changed =
    others.length > 0 ? await changedCalls(table, settings, `settings_hash IN ${rowsOf(others, "UBIGINT")}`) : [];
  const stopped = changed.length > 0 ? `(${STOPPED} <> (${isAt(changed)}))` : STOPPED;
  const stricter = used.flatMap(({ settings, hash }) => (settings.mode === "advisory" ? [] : hash));
  const areModesMixed = stricter.length > 0 && stricter.length < used.length;
  return {
    stopped: areModesMixed ? `(${stopped} AND NOT coalesce(${editsUnder(stricter)}, false))` : stopped,
    cause: (signals) =>
      settings.mode === "enforce" ? decideEnforce(signals, settings.bars).reasons[0] : topTripSignal(signals),
  };
}

/** `advisory` skips most edits, and a redacted log does not say which. So none counts that another mode judged. */
const editsUnder = (hashes: string[]): string =>
  `${isOneOf("tool_name", EDITING_TOOLS)} AND settings_hash IN ${rowsOf(hashes, "UBIGINT")}`;

/** The positions of the calls that `settings` stop and the log let pass, or the reverse. */
async function changedCalls(table: Table, { mode, bars }: PolicySettings, ranOtherwise: string): Promise<number[]> {
  const policy = policyNamed(mode === "enforce" ? mode : "gate");
  const decide = mode === "enforce" ? decideEnforce : decideCall;
  const lowest = Math.min(...policy.firing.map((name) => bars[name] ?? bars.auto));
  const mayStop = `greatest(${RISKS.map((name) => signalOf("gate", name)).join(", ")}) >= ${lowest}::DOUBLE`;
  const where = `${JUDGED} AND ${table.counted} AND ${ranOtherwise} AND (${STOPPED} OR ${mayStop})`;
  const changed: number[] = [];
  await walk(table, { where }, (ruling) => {
    const inputs = { ...ruling.policy, mode };
    return ({ position }, signals) => {
      if (stops(decide(signals, bars, inputs).decision) !== stops(ruling.decision)) changed.push(position);
    };
  });
  return changed;
}

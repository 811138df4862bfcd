import { type PolicyName } from "../../hook/checks/definitions.js";
import type { Table } from "../table/table.js";
import type { Cohort, Cursor, Visit } from "../table/walk.js";
import { type PolicySettings } from "./policy-settings.js";
/** The settings to try on a record, given those it ran under. The gate keeps one note limiter for each place. */
export type Scenarios = (policy: PolicyName, logged: PolicySettings) => PolicySettings[];
/** Hears each counted record's decisions, one for each scenario. The arrays are used again for the next record. */
export type OnReplayed = (cursor: Cursor, decisions: string[], beforeLimiter: string[]) => void;
/** SQL for the records that a replay needs: the scored ones and the prompts, of the sessions that count. */
export declare function replayedRecords(table: Table): Promise<string>;
/** Sends logged signals through the hook's own policies and note limiter, in the course of one walk. */
export declare class Replayer {
    private readonly scenarios;
    /** Cohorts outnumber the settings that they ran under by far. */
    private readonly scenariosBySettings;
    private session;
    private readonly notes;
    private readonly decisions;
    private readonly beforeLimiter;
    constructor(scenarios: Scenarios);
    /** `listenerFor` is asked only if there is a policy to replay. */
    visitorFor(cohort: Cohort, listenerFor: (policy: PolicyName) => OnReplayed): Visit | undefined;
    private startPrompt;
    /** The limiters of the cursor's session, one for each scenario. */
    private notesOf;
    private scenariosOf;
    /** The gate alone can change its mode in a scenario, and has a note limiter. */
    private decideCall;
    private decideOther;
}

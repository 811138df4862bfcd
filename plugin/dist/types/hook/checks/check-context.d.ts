import type { HookEvent } from "../claude-code/hook-event.js";
import type { Reply } from "../claude-code/reply.js";
import type { Environment } from "../environment.js";
import { type JevRequest } from "../jev/decision-model.js";
import { type Draft } from "../log/finish-record.js";
import type { Settings } from "../options/settings.js";
import { type Machine } from "../rules/machine.js";
import { Session } from "../session/session.js";
import { Transaction } from "../session/transaction.js";
import type { Check } from "../vocabulary.js";
import type { Answered } from "./ask-jev.js";
import type { Deadline } from "./deadline.js";
import type { PolicyName } from "./definitions.js";
import { type Thresholds } from "./thresholds.js";
export type CheckRun = (context: CheckContext) => Promise<Reply | undefined>;
/** One check's view of one event. A check reaches the world through this alone, or a cassette could not repeat it. */
export declare class CheckContext {
    #private;
    readonly check: Check;
    private readonly environment;
    private readonly deadline?;
    readonly settings: Settings;
    readonly machine: Machine;
    readonly canAsk: boolean;
    /** Fields for each later record of this check, its `error` record included. */
    about: Partial<Draft>;
    constructor(check: Check, event: HookEvent, environment: Environment, deadline?: Deadline | undefined);
    get event(): HookEvent;
    read(): Promise<Session>;
    /** Changes the state and logs as one step, with no other event in between. `change` must have no other effect. */
    update<T>(change: (session: Transaction) => T): Promise<T>;
    log(draft: Draft): Promise<void>;
    /** Most calls end here, so it takes no lock and no `seq`. `rule` is the user's rule that decided, if one did. */
    logSkip(rule?: string): Promise<undefined>;
    /** Masks `state` and asks. Mask text yourself before you cut it. A failure becomes the check's `error` record. */
    ask(state: JevRequest["state"], questions: JevRequest["questions"]): Promise<Answered>;
    /** What a record of this policy logs as its `thresholds`. */
    thresholdsOf(policy: PolicyName): Thresholds;
    /** A hash as the session's state may hold it. A plain one would confirm a guess at its text. */
    keyed(hash: string): string;
    readFile(path: string): string | undefined;
    commandBody(name: string): string;
    writeFile(path: string, text: string): void;
    /** See `Environment`. A recorder runs `read` again on what it keeps, and `this.event` is then that event too. */
    beforeMasking<T>(name: string, read: (event: HookEvent) => T): T;
    private finish;
}

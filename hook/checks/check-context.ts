import type { HookEvent } from "../claude-code/hook-event.ts";
import type { Reply } from "../claude-code/reply.ts";
import type { Environment } from "../environment.ts";
import { JevError, type JevRequest, NO_KEY } from "../jev/decision-model.ts";
import { type Draft, finishRecord, type UnstampedRecord } from "../log/finish-record.ts";
import type { DecisionRecord } from "../log/record.ts";
import type { Settings } from "../options/settings.ts";
import { type Machine, projectName } from "../rules/machine.ts";
import { Session } from "../session/session.ts";
import { Transaction } from "../session/transaction.ts";
import type { Check } from "../vocabulary.ts";
import type { Answered } from "./ask-jev.ts";
import type { Deadline } from "./deadline.ts";
import type { PolicyName } from "./definitions.ts";
import { type Thresholds, thresholdsOf } from "./thresholds.ts";

export type CheckRun = (context: CheckContext) => Promise<Reply | undefined>;

/** Kept, because importing a module again is slow even once it is loaded. */
let asking: typeof import("./ask-jev.ts") | undefined;

/** One check's view of one event. A check reaches the world through this alone, or a cassette could not repeat it. */
export class CheckContext {
  readonly settings: Settings;
  readonly machine: Machine;
  readonly canAsk: boolean;
  /** Fields for each later record of this check, its `error` record included. */
  about: Partial<Draft> = {};
  #event: HookEvent;

  constructor(
    readonly check: Check,
    event: HookEvent,
    private readonly environment: Environment,
    private readonly deadline?: Deadline,
  ) {
    this.#event = event;
    this.settings = environment.settings;
    this.machine = environment.machine;
    this.canAsk = (environment.askFor ?? environment.model) !== undefined;
  }

  get event(): HookEvent {
    return this.#event;
  }

  async read(): Promise<Session> {
    const { state, clock } = await this.environment.store.read();
    return new Session(state, clock);
  }

  /** Changes the state and logs as one step, with no other event in between. `change` must have no other effect. */
  update<T>(change: (session: Transaction) => T): Promise<T> {
    return this.environment.store.update((state, clock) => {
      // The reply has left without this check, so the log must not say that it spoke.
      this.deadline?.throwIfPassed();
      const session: Transaction = new Transaction(state, clock, (draft, seq) => this.finish(draft, session.now, seq));
      const result = change(session);
      return { state: session.state, records: session.records, result };
    });
  }

  log(draft: Draft): Promise<void> {
    return this.update((session) => session.log(draft));
  }

  /** Most calls end here, so it takes no lock and no `seq`. `rule` is the user's rule that decided, if one did. */
  async logSkip(rule?: string): Promise<undefined> {
    const { now } = await this.read();
    this.environment.store.append(this.finish({ decision: "skip", rule }, now));
  }

  /** Masks `state` and asks. Mask text yourself before you cut it. A failure becomes the check's `error` record. */
  async ask(state: JevRequest["state"], questions: JevRequest["questions"]): Promise<Answered> {
    const { model, askFor } = this.environment;
    const request = { model: this.settings.model, state, questions };
    if (askFor) return askFor(this.check, request);
    if (!model) throw new JevError("auth", NO_KEY);
    asking ??= await import("./ask-jev.ts");
    return asking.askJev(model, request, this.deadline?.signal);
  }

  /** What a record of this policy logs as its `thresholds`. */
  thresholdsOf(policy: PolicyName): Thresholds {
    return thresholdsOf(policy, this.settings.bars);
  }

  /** A hash as the session's state may hold it. A plain one would confirm a guess at its text. */
  keyed(hash: string): string {
    return this.environment.keyed?.(hash) ?? hash;
  }

  readFile(path: string): string | undefined {
    return this.environment.readFile(path);
  }

  commandBody(name: string): string {
    return this.environment.commandBody?.(name) ?? "";
  }

  writeFile(path: string, text: string): void {
    this.environment.writeFile(path, text);
  }

  /** See `Environment`. A recorder runs `read` again on what it keeps, and `this.event` is then that event too. */
  beforeMasking<T>(name: string, read: (event: HookEvent) => T): T {
    const own = this.#event;
    return this.environment.beforeMasking(`${this.check}.${name}`, own, (event) => {
      this.#event = event;
      try {
        return read(event);
      } finally {
        this.#event = own;
      }
    });
  }

  private finish(draft: Draft, now: number, seq?: number): DecisionRecord {
    const { event, settings } = this;
    const fields: UnstampedRecord = {
      session_id: event.session_id,
      project: projectName(this.machine),
      event: event.hook_event_name,
      check: this.check,
      ...{ decision: draft.decision, tool_name: event.tool_name, tool_use_id: event.tool_use_id },
      subagent: event.agent_id && event.agent_type,
      ...this.about,
      ...draft,
      observed: settings.observe || undefined,
    };
    const stamp = { id: this.environment.newId(), ts: new Date(now).toISOString(), seq };
    return finishRecord(fields, stamp, settings.privacy);
  }
}

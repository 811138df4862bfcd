import type { Step } from "../../hook/cassette/entry.ts";
import { type Answered, askJev } from "../../hook/checks/ask-jev.ts";
import type { Check } from "../../hook/checks/definitions.ts";
import type { HookEvent } from "../../hook/claude-code/hook-event.ts";
import { dispatch } from "../../hook/dispatch.ts";
import type { Environment } from "../../hook/environment.ts";
import { JevError, type JevReply, type JevRequest } from "../../hook/jev/decision-model.ts";
import type { DecisionRecord } from "../../hook/log/record.ts";
import type { Settings } from "../../hook/options/settings.ts";
import { type CheckRoute, ROUTES, takes } from "../../hook/routes.ts";
import { newSessionState, type SessionState } from "../../hook/session/session.ts";
import type { Commit, SessionStore } from "../../hook/session/store.ts";
import { billedTokens } from "./answers/billed-tokens.ts";
import type { StoredAnswer, StoredAnswers } from "./answers/stored-answers.ts";

const noFile = (): undefined => undefined;

/** The world of every offline run: no deadline, no file read or written, and only what `given` adds. */
export function offlineEnvironment(
  given: Pick<Environment, "settings" | "store" | "machine"> & Partial<Environment>,
): Environment {
  return {
    untimed: true,
    newId: () => "offline",
    readFile: noFile,
    writeFile: () => {},
    beforeMasking: (_, event, read) => read(event),
    ...given,
  };
}

/** Says when a check gets to the session's state, and what time it is by then. */
export type Visit = <T>(op: Step["op"], work: (clock: number) => T) => Promise<T>;

/** One event's way to a state that it shares with others. It gathers what the event logs. */
export class MemoryStore implements SessionStore {
  readonly records: DecisionRecord[] = [];

  constructor(
    private readonly session: { state: SessionState },
    private readonly visit: Visit,
    private readonly keepsState = true,
  ) {}

  read(): Promise<{ state: SessionState; clock: number }> {
    return this.visit("read", (clock) => ({ state: this.session.state, clock }));
  }

  update<T>(change: (state: SessionState, clock: number) => Commit<T>): Promise<T> {
    return this.visit("write", (clock) => {
      const { state, records, result } = change(this.session.state, clock);
      if (this.keepsState) this.session.state = state;
      this.records.push(...records);
      return result;
    });
  }

  append(record: DecisionRecord): void {
    this.records.push(record);
  }
}

/** A request that a check made. */
export interface Asked {
  check: Check;
  /** Jev's own count where it has answered, and else an estimate. */
  tokens: number;
  answer?: StoredAnswer;
  /** What to send, masked, when an answer was looked for and there was none. */
  missing?: { key: string; request: JevRequest };
}

export interface Scene extends Pick<Environment, "machine">, Partial<Pick<Environment, "readFile" | "commandBody">> {
  /** When the event happened. */
  at: number;
}

export interface Ran {
  /** A gate call with no answer is `unjudged`, and any other check with none logs nothing. */
  records: DecisionRecord[];
  asked: Asked[];
}

export type AnswerFinder = Pick<StoredAnswers, "find">;

/** Such a route runs whatever the options are, and only remembers what the gate will need, such as the user's requests. */
export const remembersForGate = ({ check, enabled }: CheckRoute): boolean =>
  (check === "prompt" || check === "gate") && !enabled;

const NOT_STORED = new JevError("cassette-miss", "No answer is stored.");

/** One session's events through the real checks, with its state in memory. It never sends anything. */
export class OfflineSession {
  readonly #session = { state: newSessionState() };

  /** With no `answers`, requests are only counted. With `keyless`, none is even made, as on a machine with no key. */
  constructor(
    private readonly settings: Settings,
    private readonly answers?: AnswerFinder,
    private readonly routes: readonly CheckRoute[] = ROUTES,
    private readonly keyless = false,
  ) {}

  hears(event: HookEvent): boolean {
    return this.routes.some((route) => takes(route, event, this.settings));
  }

  async run(event: HookEvent, { at, machine, readFile = noFile, commandBody }: Scene): Promise<Ran> {
    const asked: Asked[] = [];
    const store = new MemoryStore(this.#session, async (_, work) => work(at));
    const askFor = (check: Check, request: JevRequest): Promise<Answered> => {
      const ask = async (masked: JevRequest): Promise<JevReply> => this.#answer(check, masked, asked);
      if (this.answers) return askJev({ ask }, request);
      asked.push({ check, tokens: billedTokens(request) });
      return Promise.reject(NOT_STORED);
    };
    await dispatch(
      event,
      offlineEnvironment({
        settings: this.settings,
        store,
        askFor: this.keyless ? undefined : askFor,
        machine,
        readFile,
        commandBody,
      }),
      this.routes,
    );
    return { records: store.records.flatMap(withoutMiss), asked };
  }

  #answer(check: Check, request: JevRequest, asked: Asked[]): JevReply {
    const { key = "", answer } = this.answers?.find(request) ?? {};
    const tokens = answer?.reply.input_tokens ?? billedTokens(request);
    asked.push(answer ? { check, tokens, answer } : { check, tokens, missing: { key, request } });
    if (answer) return answer.reply;
    throw NOT_STORED;
  }
}

function withoutMiss(record: DecisionRecord): DecisionRecord[] {
  if (record.error_kind !== NOT_STORED.kind) return [record];
  return record.check === "gate" ? [{ ...record, decision: "unjudged", error_kind: undefined, error: undefined }] : [];
}

import { statSync } from "node:fs";
import { join } from "node:path";
import type { HookEvent } from "../claude-code/hook-event.ts";
import { EVENT_BYTES } from "../claude-code/limits.ts";
import { Transcript } from "../claude-code/transcript.ts";
import type { Environment } from "../environment.ts";
import { readIfPossible, replacePrivate } from "../files.ts";
import type { BreakerStore } from "../jev/breaker.ts";
import { hookModel } from "../jev/connect.ts";
import type { DecisionModel } from "../jev/decision-model.ts";
import { newRecordId } from "../log/finish-record.ts";
import type { Options } from "../options/load-options.ts";
import { withoutKey } from "../redact/without-key.ts";
import { liveMachine } from "../rules/machine.ts";
import type { Alarms } from "../session/alarms.ts";
import { FileStore } from "../session/file-store.ts";
import { LocalKey } from "../session/local-key.ts";
import type { SeenSecrets } from "../session/seen-secrets.ts";
import { unlessItFails } from "../unless-it-fails.ts";
import { checkAlarm, diskAlarm, JEV_TOPICS, PAST_OUTAGE } from "./alarm-wording.ts";

/** The real world, for one event at a time. It keeps one client, so that a resident host reuses its connection. */
export class LiveWorld {
  #model: DecisionModel | undefined;
  #transcript: Transcript | undefined;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    private readonly directory: string,
  ) {}

  environment(
    event: HookEvent,
    { settings, policyFile, canAsk, apiKey, baseUrl }: Options,
    seen: SeenSecrets,
    alarms: Alarms,
  ): Environment {
    if (canAsk) this.#model ??= hookModel({ apiKey, baseUrl, breaker: breakerFile(this.directory, baseUrl) });
    const key = new LocalKey(this.directory);
    const transcript = (): Transcript => {
      const { transcript_path: path = "" } = event;
      if (this.#transcript?.path !== path) this.#transcript = new Transcript(path);
      return this.#transcript;
    };
    return {
      settings,
      machine: liveMachine(event.cwd ?? process.cwd(), this.env, policyFile, () => transcript().addedDirectories()),
      store: new FileStore(this.directory, event.session_id, (error) => alarms.raise(diskAlarm(this.directory, error))),
      model: this.#model && settling(this.#model, alarms),
      onFailure(check, error) {
        const alarm = checkAlarm(check, error, event);
        if (alarm) alarms.raise(withoutKey(alarm, apiKey));
      },
      newId: newRecordId,
      keyed: (hash) => key.hash(hash).slice(0, hash.length),
      readFile: (path) => seen.mask(withoutKey(readFile(path), apiKey)),
      commandBody: (name) => seen.mask(withoutKey(transcript().commandBody(name), apiKey)),
      writeFile: replacePrivate,
      beforeMasking: (_, unmasked, read) => read(unmasked),
    };
  }
}

/** A fresh answer ends an outage, but what it let through stays unchecked. */
function settling(model: DecisionModel, alarms: Alarms): DecisionModel {
  return {
    async ask(request, signal) {
      const reply = await model.ask(request, signal);
      if (!reply.memo && alarms.settle(JEV_TOPICS)) alarms.raise(PAST_OUTAGE);
      return reply;
    },
  };
}

/** On disk, because a process per event remembers nothing. An outage of one host says nothing about another. */
function breakerFile(directory: string, baseUrl: string | undefined): BreakerStore {
  const path = join(directory, "breaker.json");
  const host = (): string => (baseUrl ? new URL(baseUrl).host : "");
  return {
    load() {
      const saved = JSON.parse(readIfPossible(path) ?? "{}");
      return saved.host === host() ? saved : undefined;
    },
    save: (state) => replacePrivate(path, JSON.stringify({ host: host(), ...state })),
  };
}

function readFile(path: string): string | undefined {
  const file = unlessItFails(() => statSync(path));
  return file?.isFile() && file.size <= EVENT_BYTES ? readIfPossible(path) : undefined;
}

import { setTimeout as sleep } from "node:timers/promises";
import manifest from "../../package.json" with { type: "json" };
import {
  type DecisionModel,
  type ErrorKind,
  JevError,
  type JevReply,
  type JevRequest,
  type ModelCatalog,
  type ModelInfo,
} from "./decision-model.ts";
import { apiUrl, authorization, type Endpoint } from "./endpoint.ts";
import { type HttpResponse, HttpTransport } from "./http-transport.ts";
import { readModels, readReply } from "./read-reply.ts";
import { statusError } from "./status-error.ts";

const RETRYABLE: readonly ErrorKind[] = ["rate-limit", "overloaded", "network", "timeout"];
const FIRST_BACKOFF_MS = 500;

/** The Jev API. `timeoutMs` covers a whole call: connecting, the body, every retry and the waits between them. */
export class HttpModel implements DecisionModel, ModelCatalog {
  readonly #transport: HttpTransport;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly timeoutMs: number,
    private readonly retries: number,
  ) {
    this.#transport = new HttpTransport(timeoutMs);
  }

  async ask(request: JevRequest, signal?: AbortSignal): Promise<JevReply> {
    const start = performance.now();
    const text = await this.#call("/v1/systemone", serialize(request), signal);
    const latency_ms = Math.round(performance.now() - start);
    return { ...readReply(text, request), latency_ms };
  }

  async listModels(signal?: AbortSignal): Promise<ModelInfo[]> {
    return readModels(await this.#call("/v1/models", undefined, signal));
  }

  async #call(path: string, body: string | undefined, signal?: AbortSignal): Promise<string> {
    const url = apiUrl(this.endpoint, path);
    // The firewall in front of the API refuses some clients by their User-Agent, and Node sends none.
    const headers = { ...authorization(this.endpoint), "User-Agent": `jev-report/${manifest.version}` };
    const deadline = performance.now() + this.timeoutMs;

    for (let attempt = 0; ; attempt++) {
      const outcome = await this.#transport
        .send({ url, headers, body, deadline, signal })
        .catch((error: JevError) => error);
      if (!(outcome instanceof JevError) && outcome.status === 200) return outcome.text;

      const error = outcome instanceof JevError ? outcome : statusError(outcome.status, outcome.text);
      if (!RETRYABLE.includes(error.kind) || signal?.aborted) throw error;
      const askedWait = outcome instanceof JevError ? undefined : retryAfterMs(outcome);
      const wait = askedWait ?? FIRST_BACKOFF_MS * 2 ** attempt * (1 - Math.random() / 4);
      if (attempt === this.retries || performance.now() + wait >= deadline) {
        const advice = askedWait ? ` It asks for a wait of ${Math.ceil(askedWait / 1000)} s.` : "";
        throw new JevError(error.kind, error.message + advice, askedWait);
      }
      await sleep(wait, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }
}

/** The API refuses half a surrogate pair, which cutting a text can leave, and which JSON writes as an escape. */
function serialize({ model, state, questions }: JevRequest): string {
  const json = JSON.stringify({ model, state, questions });
  return json.includes("\\ud") ? json.replace(/\\(\\|ud[89a-f]..)/g, (all) => (all === "\\\\" ? all : "\ufffd")) : json;
}

function retryAfterMs({ headers }: HttpResponse): number | undefined {
  const after = headers["retry-after"] || undefined;
  const readings = [
    Number(headers["retry-after-ms"] || undefined),
    Number(after) * 1000,
    Date.parse(after ?? "") - Date.now(),
  ];
  const wait = readings.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

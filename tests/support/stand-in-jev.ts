import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { scriptedAnswer } from "./stand-in-answers.ts";
import { apiError, estimateTokens, refusalOf } from "./stand-in-refusals.ts";

export const FIREWALL_PAGE = { status: 403, body: "<!DOCTYPE html><title>Blocked</title>" };

const MODELS = [
  { name: "jev-latest", description: "A scripted stand-in.", release_date: "2026-10-14" },
  { name: "jev-preview", description: "A scripted stand-in.", release_date: "2026-10-14" },
];

/** `startStandInJev`, closed when the running test ends. */
export async function standInJev(options = {}) {
  const jev = await startStandInJev(options);
  onTestFinished(jev.close);
  return jev;
}

/**
 * A loopback server that speaks Jev's protocol with scripted answers, and refuses what the real API would. It runs in
 * this process, so start its clients with `spawn`: `spawnSync` would keep it from answering.
 *
 * `answers`, `delay` and `failure` can be reassigned on the result at any time.
 * - `answers`: short forms by question id (see `scriptedAnswer`), or a function, which may be async, from the request
 *   to them. Questions that it leaves out get quiet answers.
 * - `delay`: milliseconds before each response.
 * - `failure`: how every request fails. `failNext(...failures)` queues one for each of the next requests instead. A
 *   failure is `{ status, body, headers }`, "hang" (no response), "stall" (half a body) or "reset".
 * - `apiKey`: the only key accepted. Without it, any key or none will do.
 * - `prefix`: a path in front of `/v1`, as a gateway has.
 */
export async function startStandInJev({ answers = {}, delay = 0, failure, apiKey, prefix = "" } = {}) {
  const queuedFailures = [];
  let open = 0;

  async function outcomeOf(incoming, request) {
    const scripted = queuedFailures.shift() ?? jev.failure;
    if (scripted) return scripted;
    const { authorization, "user-agent": userAgent, "content-type": contentType } = incoming.headers;
    if (!userAgent) return FIREWALL_PAGE;
    if (apiKey && authorization !== `Bearer ${apiKey}`)
      return apiError(authorization ? 401 : 403, "authentication_error");
    const route = `${incoming.method} ${incoming.url}`;
    if (route === `GET ${prefix}/v1/models`) return { status: 200, body: { models: MODELS } };
    if (route !== `POST ${prefix}/v1/systemone`) return { status: 404, body: { detail: "Not Found" } };
    if (contentType !== "application/json") return { status: 415, body: { detail: "Send JSON." } };
    return refusalOf(request) ?? { status: 200, body: await replyTo(request, jev.answers) };
  }

  const server = createServer(async (incoming, response) => {
    jev.mostAtOnce = Math.max(jev.mostAtOnce, ++open);
    response.on("close", () => open--);
    const request = await text(incoming)
      .then(JSON.parse)
      .catch(() => undefined);
    jev.calls.push({ path: incoming.url, headers: incoming.headers, at: performance.now() });
    if (request !== undefined) jev.requests.push(request);
    const outcome = await outcomeOf(incoming, request).catch((error) => {
      // Hooks fail open, so a faulty script would otherwise look like a quiet answer.
      console.error("The stand-in Jev's script failed:", error);
      return { status: 400, body: { detail: error.message } };
    });
    if (jev.delay > 0) await sleep(jev.delay);
    respond(response, outcome);
  });
  server.keepAliveTimeout = 0;
  server.on("connection", () => jev.connections++);
  await once(server.listen(0, "127.0.0.1"), "listening");

  const { port } = server.address();
  const jev = {
    url: `http://127.0.0.1:${port}${prefix}`,
    port,
    answers,
    delay,
    failure,
    /** The body of each request: `{ model, state, questions }`. */
    requests: [],
    /** `{ path, headers, at }` of each request. */
    calls: [],
    connections: 0,
    mostAtOnce: 0,
    failNext: (...failures) => queuedFailures.push(...failures),
    dropConnections: () => server.closeAllConnections(),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return jev;
}

async function replyTo(request, script) {
  const scripted = (typeof script === "function" ? await script(request) : script) ?? {};
  const answers = Object.entries(request.questions).map(([id, question]) => [
    id,
    scriptedAnswer(id, question, Object.hasOwn(scripted, id) ? scripted[id] : undefined),
  ]);
  return {
    model: /\d/.test(request.model) ? request.model : "jev-1.14.0",
    answers: Object.fromEntries(answers),
    usage: { input_tokens: estimateTokens(request), output_tokens: answers.length },
  };
}

function respond(response, outcome) {
  if (outcome === "hang") return;
  if (outcome === "reset") return response.socket?.resetAndDestroy();
  if (outcome === "stall") return response.writeHead(200, { "content-type": "application/json" }).write('{"answers":');
  const { status, body = "", headers } = outcome;
  const isText = typeof body === "string";
  response.writeHead(status, { "content-type": isText ? "text/html" : "application/json", ...headers });
  response.end(isText ? body : JSON.stringify(body));
}

import type { Agent, ClientRequest, IncomingHttpHeaders } from "node:http";
import type { SecureContext } from "node:tls";
import { loadBuiltin } from "../load-builtin.ts";
import { JevError } from "./decision-model.ts";
import { isLoopback } from "./endpoint.ts";

const MAX_REPLY_BYTES = 4 * 2 ** 20;
const PROXY_VARIABLES = ["https_proxy", "http_proxy", "all_proxy"];

interface HttpRequest {
  url: URL;
  headers: Record<string, string>;
  body: string | undefined;
  /** On the clock of `performance.now()`. */
  deadline: number;
  signal: AbortSignal | undefined;
}

export interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** Requests to one server over kept-alive connections. It fails only with a `JevError`. */
export class HttpTransport {
  #agent: Promise<Agent> | undefined;
  #trust: { secureContext: SecureContext } | undefined;

  constructor(private readonly timeoutMs: number) {}

  async send(request: HttpRequest): Promise<HttpResponse> {
    const trustBefore = this.#trust;
    try {
      this.#agent ??= createAgent(request.url, this.timeoutMs);
      const agent = await this.#agent;
      // Each stale connection is used up by the attempt that finds it, and the deadline bounds the loop.
      for (;;) {
        const response = await this.#exchange(request, agent);
        if (response !== "stale") return response;
      }
    } catch (error) {
      if (error instanceof JevError) throw error;
      const cause = (error as NodeJS.ErrnoException).code ?? "no error code";
      const isUntrusted = /CERT|SIGNATURE/.test(cause);
      if (isUntrusted && !trustBefore) {
        this.#trust ??= systemTrust();
        if (this.#trust) return this.send(request);
      }
      const advice = isUntrusted
        ? "Its certificate is not trusted. If your network has its own certificate authority, name its file in NODE_EXTRA_CA_CERTS."
        : "Check the network and base_url.";
      throw new JevError("network", `Could not reach Jev at ${request.url.host} (${cause}). ${advice}`);
    }
  }

  #exchange({ url, headers, body, deadline, signal }: HttpRequest, agent: Agent): Promise<HttpResponse | "stale"> {
    const givenUp = () => new JevError("timeout", "The request was given up before Jev answered.");
    if (signal?.aborted) return Promise.reject(givenUp());

    const outgoing: ClientRequest = protocolOf(url).request(url, {
      agent,
      ...this.#trust,
      method: body === undefined ? "GET" : "POST",
      headers: body === undefined ? headers : { ...headers, "Content-Type": "application/json" },
    });
    let cleanUp = () => {};
    return new Promise<HttpResponse | "stale">((resolve, reject) => {
      const fail = (error: Error) => {
        reject(error);
        outgoing.destroy();
      };
      const giveUp = () => fail(givenUp());
      const timer = setTimeout(
        () => fail(new JevError("timeout", `Jev did not answer within ${this.timeoutMs} ms.`)),
        deadline - performance.now(),
      );
      signal?.addEventListener("abort", giveUp, { once: true });
      cleanUp = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
      };

      let answering = false;
      outgoing.on("error", (error: NodeJS.ErrnoException) => {
        // A server may close an idle connection just as it is taken up again. That is no failure of the request.
        const closed = error.code === "ECONNRESET" || error.code === "EPIPE";
        if (closed && outgoing.reusedSocket && !answering) resolve("stale");
        else reject(error);
      });
      // Otherwise the proxy's own 403 would pass for Jev's.
      outgoing.on("proxyConnect", ({ statusCode }: { statusCode: number }) => {
        if (statusCode === 200) return;
        reject(
          new JevError(
            "network",
            `The proxy refused to connect to ${url.host} (HTTP ${statusCode}). Check HTTPS_PROXY.`,
          ),
        );
      });
      outgoing.on("response", (incoming) => {
        answering = true;
        const chunks: Buffer[] = [];
        let bytes = 0;
        incoming.on("error", reject);
        incoming.on("data", (chunk: Buffer) => {
          bytes += chunk.length;
          if (bytes <= MAX_REPLY_BYTES) chunks.push(chunk);
          else
            fail(new JevError("bad-reply", "The reply is larger than 4 MB. Check that base_url names a Jev server."));
        });
        incoming.on("end", () =>
          resolve({
            status: incoming.statusCode ?? 0,
            headers: incoming.headers,
            text: Buffer.concat(chunks).toString(),
          }),
        );
      });
      outgoing.end(body);
    }).finally(() => cleanUp());
  }
}

/** `import` would read every export, and on newer Node versions one of them loads the whole `fetch` stack. */
function protocolOf(url: URL): typeof import("node:http") {
  return loadBuiltin(url.protocol === "https:" ? "node:https" : "node:http") as typeof import("node:http");
}

/** Node's certificates and the system's, where Node can read those. That is slow, so it waits until Node's have failed. */
function systemTrust(): { secureContext: SecureContext } | undefined {
  const tls: typeof import("node:tls") & { getCACertificates?(store: string): string[] } = loadBuiltin("node:tls");
  if (!tls.getCACertificates) return undefined;
  const ca = [...tls.getCACertificates("default"), ...tls.getCACertificates("system")];
  return { secureContext: tls.createSecureContext({ ca }) };
}

async function createAgent(url: URL, timeoutMs: number): Promise<Agent> {
  const proxySet = PROXY_VARIABLES.some((name) => process.env[name] || process.env[name.toUpperCase()]);
  if (proxySet && !isLoopback(url)) {
    const agent = (await import("./proxy-agent.ts")).proxyAgent(url, timeoutMs);
    if (agent) return agent;
  }
  return new (protocolOf(url).Agent)({ keepAlive: true });
}

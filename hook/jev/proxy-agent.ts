import type { Agent } from "node:http";
import { HttpsProxyAgent } from "https-proxy-agent";
// @ts-expect-error The package ships no types.
import { getProxyForUrl } from "proxy-from-env";
import { JevError } from "./decision-model.ts";

/** An agent that tunnels through the proxy which the environment names for this URL, if it names one. */
export function proxyAgent(url: URL, timeoutMs: number): Agent | undefined {
  // Like Claude Code, this falls back to HTTP_PROXY for https. The port is kept, since NO_PROXY may name it.
  const proxy: string = getProxyForUrl(url.href) || getProxyForUrl(asPlainHttp(url));
  if (!proxy) return undefined;
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    throw new JevError(
      "network",
      "The proxy variable is not an http or https URL. Check HTTPS_PROXY, HTTP_PROXY and ALL_PROXY.",
    );
  }
  const agent = new HttpsProxyAgent(proxy, { keepAlive: true });
  // Ending a request does not end a tunnel that is still being opened, and that would keep the process alive.
  agent.connectOpts.timeout = timeoutMs;
  return agent;
}

const asPlainHttp = ({ protocol, hostname, port, href }: URL): string =>
  protocol === "https:" ? `http://${hostname}:${port || 443}` : href;

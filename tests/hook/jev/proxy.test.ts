import { afterEach, expect, it, vi } from "vitest";
import { hookModel } from "../../../hook/jev/connect.ts";
import { standInJev } from "../../support/stand-in-jev.ts";
import { standInProxy } from "../../support/stand-in-proxy.ts";

const request = (state) => ({ model: "jev-latest", state, questions: { a: { type: "noul", instructions: "A?" } } });

async function proxied(behaviour, noProxy = "") {
  const jev = await standInJev();
  const proxy = await standInProxy(jev, behaviour);
  const variables = { http_proxy: proxy.url, https_proxy: proxy.url, no_proxy: noProxy, NO_PROXY: "" };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  return { jev, proxy };
}

afterEach(() => vi.unstubAllEnvs());

it("keeps one tunnel for several requests", async () => {
  const { jev, proxy } = await proxied();
  const model = hookModel({ apiKey: "k", baseUrl: proxy.baseUrl });
  await model.ask(request("a"));
  await model.ask(request("b"));
  expect(proxy.tunnels).toEqual([`0.0.0.0:${jev.port}`]);
  expect(jev.requests).toHaveLength(2);
});

it("goes straight to loopback, and to hosts in NO_PROXY", async () => {
  const { jev, proxy } = await proxied("tunnel", "0.0.0.0");
  for (const baseUrl of [jev.url, proxy.baseUrl]) await hookModel({ apiKey: "k", baseUrl }).ask(request("a"));
  expect([proxy.tunnels.length, jev.requests.length]).toEqual([0, 2]);
});

it("does not take a proxy's refusal for Jev's", async () => {
  const { proxy } = await proxied("refuse");
  const model = hookModel({ apiKey: "k", baseUrl: proxy.baseUrl.replace("http", "https") });
  await expect(model.ask(request("a"))).rejects.toMatchObject({
    kind: "network",
    message: expect.stringContaining("proxy refused"),
  });
});

it("takes HTTP_PROXY for https when nothing else is set, unless NO_PROXY names the host", async () => {
  const { jev, proxy } = await proxied("refuse");
  for (const name of ["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"]) vi.stubEnv(name, "");
  const ask = () => hookModel({ apiKey: "k", baseUrl: proxy.baseUrl.replace("http", "https") }).ask(request("a"));
  await expect(ask()).rejects.toThrow("proxy refused");
  vi.stubEnv("no_proxy", `0.0.0.0:${jev.port}`);
  await expect(ask()).rejects.toThrow("Could not reach");
  expect(proxy.tunnels).toHaveLength(1);
});

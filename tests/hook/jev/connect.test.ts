import { afterEach, describe, expect, it, vi } from "vitest";
import { hookModel, toolModel } from "../../../hook/jev/connect.ts";
import { canAsk } from "../../../hook/jev/endpoint.ts";
import { FIREWALL_PAGE, standInJev } from "../../support/stand-in-jev.ts";

const ask = (model, state = "ls", signal = undefined) =>
  model.ask({ model: "jev-latest", state, questions: { risky: { type: "noul", instructions: "Risky?" } } }, signal);
const kindOf = (promise) =>
  promise.then(
    () => "answered",
    (error) => error.kind,
  );

afterEach(() => vi.useRealTimers());

describe("the hooks' model", () => {
  it("asks with the key, under the base URL's path, on one connection", async () => {
    const jev = await standInJev({ apiKey: "k", prefix: "/proxy/typesafe", answers: { risky: 0.9 } });
    const model = hookModel({ apiKey: " k\n", baseUrl: `${jev.url}/` });
    expect(await ask(model)).toMatchObject({
      model: "jev-1.14.0",
      answers: { risky: { noul: 0.9 } },
      input_tokens: 25,
    });
    await ask(model, "pwd");
    expect(jev.connections).toBe(1);
    expect(jev.calls[0].headers["user-agent"]).toMatch(/^jev-report\/\d/);
  });

  it("takes a base URL that already ends in the API's path", async () => {
    const jev = await standInJev();
    expect(await kindOf(ask(hookModel({ baseUrl: `${jev.url}/v1/systemone` })))).toBe("answered");
  });

  it.each([
    [{}, false],
    [{ apiKey: " " }, false],
    [{ apiKey: "k" }, true],
    [{ baseUrl: "http://localhost:11434" }, true],
    [{ baseUrl: "http://[::1]:1" }, true],
    [{ baseUrl: "http://127.0.0.1.example" }, false],
    [{ baseUrl: "nonsense" }, false],
  ])("needs a key except on loopback: %j", (endpoint, expected) => expect(canAsk(endpoint)).toBe(expected));

  it("refuses a mangled key or URL without sending or showing it", async () => {
    const jev = await standInJev();
    await expect(ask(hookModel({ apiKey: "two words", baseUrl: jev.url }))).rejects.toThrow(
      /^The Jev API key holds a space/,
    );
    await expect(ask(hookModel({ apiKey: "k", baseUrl: `127.0.0.1:${jev.port}` }))).rejects.toThrow(/^base_url is not/);
    expect(jev.connections).toBe(0);
  });

  it("repairs a cut surrogate pair, and leaves text that only spells one", async () => {
    const jev = await standInJev();
    await ask(hookModel({ baseUrl: jev.url }), "\ud83d \\ud83d \\\ud83d 😀");
    expect(jev.requests[0].state).toBe("\ufffd \\ud83d \\\ufffd 😀");
  });

  it("sends again when the server has closed its idle connections", async () => {
    const jev = await standInJev({ delay: 20 });
    const model = hookModel({ baseUrl: jev.url });
    await Promise.all(["a", "b", "c"].map((state) => ask(model, state)));
    jev.dropConnections();
    expect(await kindOf(ask(model))).toBe("answered");
    jev.failNext("reset");
    expect(await kindOf(ask(model, "closed as it arrived"))).toBe("answered");
  });

  it.each(["reset", { status: 429 }, { status: 529 }])("does not retry after %j", async (failure) => {
    const jev = await standInJev({ failure });
    await expect(ask(hookModel({ baseUrl: jev.url }))).rejects.toThrow();
    expect(jev.calls).toHaveLength(1);
  });

  it("runs four requests at once, and drops a waiting one whose time is up", async () => {
    const jev = await standInJev({ delay: 50 });
    const model = hookModel({ baseUrl: jev.url });
    const deadline = new AbortController();
    const kinds = Array.from({ length: 10 }, (_, i) =>
      kindOf(ask(model, `${i}`, i === 5 ? deadline.signal : undefined)),
    );
    deadline.abort();
    expect(await Promise.all(kinds)).toEqual(Array(10).fill("answered").with(5, "timeout"));
    expect([jev.mostAtOnce, jev.requests.length]).toEqual([4, 9]);
  });
});

describe("the memo", () => {
  it("repeats a success for five minutes, at no cost", async () => {
    vi.useFakeTimers({ toFake: ["performance"] });
    const jev = await standInJev();
    const model = hookModel({ baseUrl: jev.url });
    jev.failNext({ status: 500 });
    expect(await kindOf(ask(model))).toBe("overloaded");
    const { answers } = await ask(model);
    expect(await ask(model)).toEqual({ model: "jev-1.14.0", answers, latency_ms: 0, memo: true });
    vi.advanceTimersByTime(5 * 60_000);
    expect((await ask(model)).memo).toBeUndefined();
  });

  it("tells key orders apart, and keeps 256 entries", async () => {
    const model = hookModel({ baseUrl: (await standInJev()).url });
    await ask(model, { a: 1, b: 2 });
    expect((await ask(model, { b: 2, a: 1 })).memo).toBeUndefined();
    for (let i = 0; i < 255; i++) await ask(model, `${i}`);
    expect((await ask(model, { b: 2, a: 1 })).memo).toBe(true);
    expect((await ask(model, { a: 1, b: 2 })).memo).toBeUndefined();
  });
});

describe("the breaker", () => {
  async function acrossProcesses(options) {
    vi.useFakeTimers({ toFake: ["Date"] });
    const jev = await standInJev(options);
    const file = { text: "not JSON" };
    const breaker = {
      load: () => JSON.parse(file.text),
      save: (state) => Object.assign(file, { text: JSON.stringify(state) }),
    };
    const run = async (count) => {
      const kinds = [];
      for (let i = 0; i < count; i++) kinds.push(await kindOf(ask(hookModel({ baseUrl: jev.url, breaker }))));
      return kinds;
    };
    return { jev, run };
  }

  it("opens for a minute after three failures, and again after one more", async () => {
    const { jev, run } = await acrossProcesses({ failure: "reset" });
    expect(await run(4)).toEqual(["network", "network", "network", "breaker-open"]);
    vi.advanceTimersByTime(59_999);
    expect(await run(1)).toEqual(["breaker-open"]);
    vi.advanceTimersByTime(1);
    expect(await run(2)).toEqual(["network", "breaker-open"]);
    expect(jev.calls).toHaveLength(4);
  });

  it("counts only failures in a row, and never the firewall's", async () => {
    const { jev, run } = await acrossProcesses();
    jev.failNext("reset", "reset", undefined, "reset", "reset", FIREWALL_PAGE, FIREWALL_PAGE, FIREWALL_PAGE);
    expect((await run(9)).slice(5)).toEqual(["firewall", "firewall", "firewall", "answered"]);
  });

  it("closes when the clock steps back", async () => {
    const { jev, run } = await acrossProcesses();
    jev.failNext("reset", "reset", "reset");
    await run(3);
    vi.setSystemTime(Date.now() - 3_600_000);
    expect(await run(1)).toEqual(["answered"]);
  });
});

describe("the tools' model", () => {
  it.each([
    [{ "retry-after": "1" }, 1000],
    [{ "retry-after": "20", "retry-after-ms": "150" }, 150],
    [{}, 375],
  ])("waits as told by %j", async (headers, wait) => {
    const jev = await standInJev();
    jev.failNext({ status: 429, headers });
    expect(await kindOf(ask(toolModel({ baseUrl: jev.url })))).toBe("answered");
    expect(jev.calls[1].at - jev.calls[0].at).toBeGreaterThan(wait - 5);
  });

  it("retries three times, and only what may pass", async () => {
    const jev = await standInJev({ failure: { status: 529, headers: { "retry-after": "0" } } });
    const model = toolModel({ baseUrl: jev.url });
    expect([await kindOf(ask(model)), jev.calls.length]).toEqual(["overloaded", 4]);
    jev.failure = { status: 401 };
    expect([await kindOf(ask(model)), jev.calls.length]).toEqual(["auth", 5]);
  });

  it("gives up at once when the wait is longer than its time", async () => {
    const headers = { "retry-after": new Date(Date.now() + 600_000).toUTCString() };
    const jev = await standInJev({ failure: { status: 429, headers } });
    await expect(ask(toolModel({ baseUrl: jev.url }))).rejects.toThrow(/rate limit.*a wait of (5\d\d|600) s/);
    expect(jev.calls).toHaveLength(1);
  });
});

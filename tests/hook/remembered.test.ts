import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test, vi } from "vitest";
import { remembered } from "../../hook/remembered.ts";

test("a recent short text is worked on once, and neither long nor old ones are kept", () => {
  const worked = [];
  const lengthOf = remembered((text) => worked.push(text) && text.length);
  const long = "x".repeat(70_000);
  expect(["a", "a", long, long].map(lengthOf)).toEqual([1, 1, 70_000, 70_000]);
  expect(worked).toEqual(["a", long, long]);
  for (let other = 0; other < 300; other++) lengthOf(String(other));
  lengthOf("a");
  expect(worked.at(-1)).toBe("a");
});

test("a text is forgotten within half a minute, each time", () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const work = vi.fn((text) => text.length);
  const lengthOf = remembered(work);
  for (const round of [1, 2, 3]) {
    lengthOf("a");
    expect(work).toHaveBeenCalledTimes(round);
    vi.advanceTimersByTime(30_000);
  }
});

test("a short piece does not keep the long text that it was cut from", () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const megabytes = () => collect() ?? process.memoryUsage().heapUsed / 2 ** 20;
  const same = remembered((text) => text);
  const before = megabytes();
  for (let count = 0; count < 50; count++) same(`${count}${"x".repeat(2 ** 20)}`.slice(0, 100));
  expect(megabytes() - before).toBeLessThan(10);
  expect(same("still in use")).toBe("still in use");
});

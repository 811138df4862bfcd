import { expect, test } from "vitest";
import { remembered } from "../../hook/remembered.ts";

test("a recent short text is worked on once, and neither long nor old ones are kept", () => {
  const worked = [];
  const lengthOf = remembered((text) => worked.push(text) && text.length);
  const long = "x".repeat(5000);
  expect(["a", "a", long, long].map(lengthOf)).toEqual([1, 1, 5000, 5000]);
  expect(worked).toEqual(["a", long, long]);
  for (let other = 0; other < 300; other++) lengthOf(String(other));
  lengthOf("a");
  expect(worked.at(-1)).toBe("a");
});

import { expect, it } from "vitest";
import { printable } from "../../hook/printable.ts";

it("changes exactly the controls, separators and direction marks", () => {
  const units = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  const steering = units.filter((unit) => /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/u.test(unit));
  expect(units.filter((unit) => printable(unit) !== unit)).toEqual(steering);
});

it("spells a control out, so that the reader sees that it was there", () => {
  expect(printable("a\n\u001b[2J\u202e 設計 👩‍💻")).toBe("a\\n\\u001b[2J\\u202e 設計 👩‍💻");
});

import { printable } from "../../hook/printable.ts";

const FORMULA_START = /^\s*[=+@＝＋－＠-]/;

/** Text that `cellText` may change. It lets DuckDB keep all other text to itself. */
export const MAY_NEED_ESCAPING = "^ *[=+@-]|[^ -~]";

/** The text of a CSV cell, which can neither steer a terminal nor run as a formula. */
export function cellText(text: string): string {
  const visible = printable(text);
  return FORMULA_START.test(visible) ? `'${visible}` : visible;
}

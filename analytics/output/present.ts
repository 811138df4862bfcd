import { printable } from "../../hook/printable.ts";
import type { Document } from "../render/document.ts";
import { drawTerminal, terminalOptions } from "../render/draw-terminal.ts";
import { print } from "./print.ts";
import { runnable } from "./runnable.ts";
import { withShownPaths } from "./shown-path.ts";

export function printDocument(document: Document): void {
  print(drawTerminal(runnable(document), terminalOptions()));
}

/** JSON escapes C0 controls only. `printable` spells the others as `\uXXXX`, which is JSON too. */
export function printJson(value: unknown): void {
  const json = JSON.stringify(withShownPaths(value), null, 2).replace(/[^\n -~]+/g, printable);
  print(`${json}\n`);
}

export function warn(message: string): void {
  process.stderr.write(`jev-report: ${printable(message)}\n`);
}

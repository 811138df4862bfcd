import { createInterface } from "node:readline";
import { printable } from "../../hook/printable.ts";
import { InputError, UsageError } from "../errors.ts";

/** Returns only on a yes from the keyboard. `done` is what is otherwise not done, such as "saved". */
export async function confirm(question: string, done: string): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageError(`Nothing was ${done}, because there is no terminal to ask in. Add --yes to agree.`);
  }
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.on("close", () => resolve(""));
    terminal.question(`${printable(question)} [y/N] `, resolve);
  }).finally(() => terminal.close());
  if (!/^y(?:es)?$/i.test(answer.trim())) throw new InputError(`Nothing was ${done}.`);
}

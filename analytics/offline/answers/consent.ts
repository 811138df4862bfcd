import { usdFor } from "../../../hook/jev/decision-model.ts";
import { apiUrl } from "../../../hook/jev/endpoint.ts";
import { endpointProblem, type Options } from "../../../hook/options/load-options.ts";
import { printable } from "../../../hook/printable.ts";
import { InputError } from "../../errors.ts";
import { confirm } from "../../output/confirm.ts";
import { formatNoun, formatRoughUsd, formatUsd } from "../../report/format.ts";
import type { Order } from "./order.ts";

const NO_KEY_FOR_ASK =
  "--ask asks Jev, and no API key is set. Export TYPESAFE_API_KEY: the plugin's api_key option does not reach a terminal.";

const CONTENTS: Record<string, string> = {
  gate: "a command, edit or MCP call, its directory, and your recent prompts",
  notice: "a command, with a check's output or the lines that announce a failure",
  screen: "a web or MCP result",
  stop: "a prompt, a digest of the turn's steps, and Claude's closing words",
  prompt: "a prompt",
  filter: "a long result, and the prompt that it serves",
};

/** Called before the work, so that a missing key does not come to light after minutes of reading. */
export function requireEndpoint(options: Options, withoutKey = NO_KEY_FOR_ASK): void {
  if (options.canAsk) return;
  const problem = endpointProblem(options);
  throw new InputError(problem ? `${problem}.` : withoutKey);
}

/** Says what would be sent, where, and at what cost. It returns only on a yes. */
export async function requireConsent(order: Order, options: Options, { yes = false, less = "" }): Promise<void> {
  const { origin, pathname } = apiUrl(options, "");
  const what = `${formatNoun(order.count, "request")} for ${formatRoughUsd(usdFor(order.tokens))}`;
  if (order.isTooDear) {
    const limit = `--max-cost is ${formatUsd(order.maxCost)}, so nothing was sent`;
    throw new InputError(`This would take ${what}, and ${limit}. Raise it${less && `, or ${less}`}.`);
  }
  const lines = [
    `This sends ${what} to ${origin}${pathname.replace(/\/$/, "")}, masked as the hooks mask them:`,
    ...Object.entries(order.byCheck).map(
      ([check, { count }]) => `  ${check}: ${formatNoun(count, "request")}, each with ${CONTENTS[check] ?? "its text"}`,
    ),
    "The answers are kept on this machine with no text, and no request is paid for twice.",
  ];
  process.stderr.write(`${lines.map(printable).join("\n")}\n`);
  if (!yes) await confirm("Send them?", "sent");
}

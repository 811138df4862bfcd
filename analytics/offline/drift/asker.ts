import { setMaxListeners } from "node:events";
import type { Exchange } from "../../../hook/cassette/entry.ts";
import { provenanceOf } from "../../../hook/cassette/provenance-of.ts";
import { requestKey } from "../../../hook/cassette/request-key.ts";
import { toolModel } from "../../../hook/jev/connect.ts";
import { JevError, type JevRequest } from "../../../hook/jev/decision-model.ts";
import { loadOptions } from "../../../hook/options/load-options.ts";
import { maskJson } from "../../../hook/redact/mask.ts";
import { withoutKey } from "../../../hook/redact/without-key.ts";
import { InputError } from "../../errors.ts";
import { requireEndpoint } from "../answers/consent.ts";
import { isOwnFault } from "../answers/send-order.ts";

export type Ask = (request: JevRequest) => Promise<Exchange>;

/** Asks the API that the environment names, once for each distinct request. */
export function asker(env: NodeJS.ProcessEnv): Ask {
  const options = loadOptions(env);
  const advice = "Export TYPESAFE_API_KEY, or give two recordings to compare them offline.";
  requireEndpoint(options, `drift asks Jev again, and no API key is set. ${advice}`);
  const [model, provenance] = [toolModel(options), provenanceOf(options)];
  const asked = new Map<string, Promise<Exchange>>();
  const failed = new AbortController();
  setMaxListeners(0, failed.signal);

  async function send(request: JevRequest): Promise<Exchange> {
    try {
      // A cassette can have been edited by hand.
      const masked = withoutKey({ ...request, state: maskJson(request.state) }, options.apiKey);
      return { source: provenance, request, reply: await model.ask(masked, failed.signal) };
    } catch (error) {
      if (!(error instanceof JevError)) throw error;
      const { kind, message } = error;
      if (isOwnFault(error)) return { source: provenance, request, error: { kind, message } };
      failed.abort(new InputError(`Jev could not be asked (${kind}), so nothing was compared or saved. ${message}`));
      throw failed.signal.reason;
    }
  }

  return (request) => {
    const key = requestKey(request);
    const exchange = asked.get(key) ?? send(request);
    asked.set(key, exchange);
    return exchange;
  };
}

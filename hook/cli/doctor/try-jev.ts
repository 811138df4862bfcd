import { hookModel } from "../../jev/connect.ts";
import { yesOrNo } from "../../jev/decision-model.ts";
import { loadOptions } from "../../options/load-options.ts";
import { type Finding, fail, note, ok } from "./finding.ts";

const QUESTIONS = { greets: yesOrNo("Is `text` a greeting?", "It says hello.", "It says something else.") };

/** One fixed question through the hooks' own client, which tries the key, credit, model, proxy and time limit at once. */
export async function tryJev(env: NodeJS.ProcessEnv): Promise<Finding> {
  const { canAsk, apiKey, baseUrl, settings } = loadOptions(env);
  if (!canAsk) return note("Jev was not asked. To try a key, run this with TYPESAFE_API_KEY set.");
  try {
    const request = { model: settings.model, state: { text: "Hello." }, questions: QUESTIONS };
    const { model, latency_ms } = await hookModel({ apiKey, baseUrl }).ask(request);
    return ok(`Jev answers: ${model}, in ${latency_ms} ms`);
  } catch (error) {
    return fail(`Jev does not answer, so only the hard rules apply. ${(error as Error).message}`);
  }
}

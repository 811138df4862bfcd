import { JevError, UNKNOWN_MODEL } from "./decision-model.ts";

/** TypeSafe and each gateway have their own words for it. */
const NO_SUCH_MODEL =
  /(?:unknown|invalid|unsupported|no such|not a valid) model|model_not_found|model (?:\S+ )?(?:not found|does not exist)/i;

/** Known causes of a refusal, and our own words for each. */
const REJECTIONS: readonly (readonly [RegExp, string])[] = [
  [/max_tokens_exceeded/, "it is over the token limit. Send less text"],
  [/invalid unicode/i, "it holds invalid Unicode"],
  [/too many choices/i, "a choice has more than 255 options"],
  [/too many score levels/i, "a score has more than 10 levels"],
];

/**
 * The error for a status other than 200. The body only selects among fixed messages: a validation error repeats the
 * request's state, and a gateway may repeat the key.
 */
export function statusError(status: number, body: string): JevError {
  const http = `(HTTP ${status})`;
  if (status === 403 && !body.trimStart().startsWith("{")) {
    return new JevError(
      "firewall",
      `A firewall in front of Jev blocked this request ${http}, probably for its content.`,
    );
  }
  if (status === 401 || status === 403) {
    return new JevError("auth", `Jev refused the API key ${http}. Check the api_key option, or TYPESAFE_API_KEY.`);
  }
  if (status === 402) return new JevError("billing", `The Jev account has no credit left ${http}. Add credit to it.`);
  if (status === 407) return new JevError("network", `The proxy wants credentials ${http}. Put them in HTTPS_PROXY.`);
  if (status === 408) return new JevError("timeout", `Jev timed the request out ${http}.`);
  if (status === 429) return new JevError("rate-limit", `Jev's rate limit was reached ${http}.`);
  if (status >= 500) return new JevError("overloaded", `Jev is overloaded or down ${http}.`);
  if (status < 300) return new JevError("bad-reply", `The server sent no answers ${http}. Check base_url.`);
  if (status !== 422 && NO_SUCH_MODEL.test(body)) {
    return new JevError("rejected", UNKNOWN_MODEL);
  }
  if (status < 400 || status === 404) {
    return new JevError(
      "rejected",
      `There is no Jev API at this address ${http}. Set base_url to the part before /v1.`,
    );
  }
  const known = status === 422 ? "it does not fit the API's schema" : REJECTIONS.find(([sign]) => sign.test(body))?.[1];
  return new JevError("rejected", `Jev rejected the request ${http}${known ? `: ${known}` : ""}.`);
}

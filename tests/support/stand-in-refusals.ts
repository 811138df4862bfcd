import { isObject } from "../../hook/json.ts";

export const apiError = (status, error_type, message) => ({ status, body: { detail: { error_type, message } } });

export const estimateTokens = (value) => Math.ceil(JSON.stringify(value).length / 4);

const isWording = (value) => typeof value === "string" || (typeof value === "object" && value !== null);

/** Like the API's, this error repeats the input. */
const invalid = (input, ...loc) => ({
  status: 422,
  body: { detail: [{ loc: ["body", ...loc], msg: "Invalid value", type: "value_error", input }] },
});

/** The response with which the real API would refuse this body, by its published schema and limits. */
export function refusalOf(request) {
  if (!isObject(request)) return invalid(request);
  if (typeof request.model !== "string") return invalid(request, "model");
  if (!isWording(request.state)) return invalid(request, "state");
  if (!isObject(request.questions) || Object.keys(request.questions).length === 0) return invalid(request, "questions");
  if (!/^jev-(latest|preview|1\.1[34]\.0)$/.test(request.model)) {
    return apiError(400, "api_usage_error", `Unknown model: ${request.model}`);
  }
  if (!isWellFormed(request)) return apiError(400, "api_usage_error", "The text has invalid Unicode.");
  for (const [id, question] of Object.entries(request.questions)) {
    if (!fitsSchema(question)) return invalid(question, "questions", id);
    const count = Object.keys(question.criteria ?? {}).length;
    if (question.type === "choice" && count > 255) return { status: 400, body: { detail: "Too many choices." } };
    if (question.type === "score" && count > 10) return { status: 400, body: { detail: "Too many score levels." } };
  }
  const state = estimateTokens(request.state);
  const questions = Object.values(request.questions).map(estimateTokens);
  const tooLong =
    state + Math.max(...questions) > 32_000 || questions.reduce((sum, size) => sum + size, state) > 64_000;
  return tooLong ? apiError(400, "max_tokens_exceeded") : undefined;
}

function fitsSchema(question) {
  if (!isObject(question) || !isWording(question.instructions)) return false;
  const { type, criteria } = question;
  if (type === "score") return Array.isArray(criteria) && criteria.length >= 2 && criteria.every(isWording);
  if (type === "noul" && criteria === undefined) return true;
  if (!isObject(criteria) || !Object.values(criteria).every((value) => value === null || isWording(value)))
    return false;
  const keys = Object.keys(criteria);
  return type === "choice"
    ? keys.length > 0
    : type === "noul" && keys.every((key) => key === "true" || key === "false");
}

function isWellFormed(value) {
  if (typeof value === "string") return value.isWellFormed();
  return !isWording(value) || Object.entries(value).every(([key, inner]) => key.isWellFormed() && isWellFormed(inner));
}

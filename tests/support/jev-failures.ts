import { hasOutsideData, outsideData, readJsonLines } from "./paths.ts";
import { FIREWALL_PAGE } from "./stand-in-jev.ts";

const KIND_BY_STATUS = {
  400: "rejected",
  401: "auth",
  402: "billing",
  403: "auth",
  404: "rejected",
  422: "rejected",
  529: "overloaded",
};

const reported = hasOutsideData ? readJsonLines(outsideData("jev/errors.jsonl")) : [];

/** `[name, failure for the stand-in, error_kind]`, with the API's reported error bodies where outside data is present. */
export const JEV_FAILURES = [
  ["an HTML 403", FIREWALL_PAGE, "firewall"],
  ["a JSON 403", { status: 403, body: { detail: "No key." } }, "auth"],
  ["a 402", { status: 402, body: {} }, "billing"],
  ["a 429", { status: 429, headers: { "retry-after": "2" } }, "rate-limit"],
  ["an HTML 502", { status: 502, body: "<h1>Bad gateway</h1>" }, "overloaded"],
  ["a redirect", { status: 307, headers: { location: "/elsewhere" } }, "rejected"],
  ["an HTML 200", { status: 200, body: "<h1>Sign in</h1>" }, "bad-reply"],
  ["a missing answer", { status: 200, body: { model: "jev-1.14.0", answers: {} } }, "bad-reply"],
  ["a reset connection", "reset", "network"],
  ["a stalled body", "stall", "timeout"],
  ...reported.map(({ status, body }, line) => [
    `reported body ${line + 1} (${status})`,
    { status, body },
    KIND_BY_STATUS[status],
  ]),
];

import { printable } from "../../hook/printable.ts";

export interface TestCase {
  name: string;
  failure?: string;
  error?: string;
}

/** `command` is the one whose result it is. */
export function drawJunit(command: string, suites: readonly { path: string; cases: TestCase[] }[]): string {
  const lines = suites.flatMap(({ path, cases }) => [
    `  <testsuite name="${escaped(path)}" ${drawCounts(cases)}>`,
    ...cases.map((testCase) => `    ${drawCase(testCase, path)}`),
    "  </testsuite>",
  ]);
  const root = `<testsuites name="jev-report ${command}" ${drawCounts(suites.flatMap(({ cases }) => cases))}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...lines, "</testsuites>", ""].join("\n");
}

function drawCounts(cases: TestCase[]): string {
  const count = (kind: "failure" | "error"): number => cases.filter((testCase) => testCase[kind]).length;
  return `tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}"`;
}

function drawCase({ name, failure, error }: TestCase, path: string): string {
  const start = `<testcase name="${escaped(name)}" classname="${escaped(path)}"`;
  const [tag, message] = failure ? ["failure", failure] : ["error", error];
  if (!message) return `${start}/>`;
  return `${start}><${tag} message="${escaped(message)}">${escaped(message)}</${tag}></testcase>`;
}

/** XML has no way to write most control characters, or the two last code points of a plane. */
function escaped(text: string): string {
  return printable(text.toWellFormed())
    .replace(/[\ufffe\uffff]/g, "\ufffd")
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

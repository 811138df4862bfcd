import * as z from "zod";
import { maskSecrets } from "../redact/mask.ts";

const ISSUES_SHOWN = 5;

/** A tool's input cannot be used. It is thrown before anything is sent. */
export class Refusal extends Error {}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(input, {
    // The default wording, `key: "name"`, would be masked as a secret.
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `there is no argument ${issue.keys.join(" or ")}` : undefined,
  });
  if (!error) return data;
  const faults = error.issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message));
  if (error.issues.length > ISSUES_SHOWN) faults.push(`and ${error.issues.length - ISSUES_SHOWN} more`);
  throw new Refusal(maskSecrets(`Bad arguments. ${faults.join("; ")}.`));
}

export function requireExactlyOne(given: Record<string, unknown>): void {
  const names = Object.keys(given);
  const present = names.filter((name) => given[name] !== undefined);
  if (present.length === 1) return;
  throw new Refusal(`Give exactly one of ${names.join(", ")}. This call has ${present.join(" and ") || "none"}.`);
}

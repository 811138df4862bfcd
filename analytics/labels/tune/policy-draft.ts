import { existsSync, readFileSync } from "node:fs";
import { isObject } from "../../../hook/json.ts";
import { POLICY_VERSION, type PolicyChanges, parsePolicyFile } from "../../../hook/options/policy-file.ts";
import { checkOutput } from "../../output/check-output.ts";
import { saveOutput } from "../../output/output-file.ts";
import type { OutputKind } from "../../output/output-kinds.ts";

const POLICY: OutputKind = {
  flag: "--write",
  replaces: {
    objection(path) {
      const bytes = readFileSync(path);
      const { problems } = parsePolicyFile(bytes);
      const isBlank = new TextDecoder().decode(bytes).trim() === "" && !/\.(jsonl|ndjson)$/i.test(path);
      return isBlank || problems.length === 0 ? undefined : `is not a usable policy file: ${problems.join("; ")}`;
    },
    example: "policy.json",
    isRead: true,
  },
  makesFolders: true,
};

/** A policy file that is about to be changed. Whatever else it holds stays, in its own order and nesting. */
export class PolicyDraft {
  readonly inForce: PolicyChanges = { bars: {} };
  private readonly document: Record<string, unknown> = { version: POLICY_VERSION };

  constructor(
    private readonly path: string,
    inputs: readonly string[],
  ) {
    if (checkOutput(path, POLICY, inputs) !== "file" || !existsSync(path)) return;
    const bytes = readFileSync(path);
    const text = new TextDecoder().decode(bytes);
    if (text.trim() === "") return;
    this.inForce = parsePolicyFile(bytes).changes;
    Object.assign(this.document, JSON.parse(text));
  }

  async save(entries: object): Promise<void> {
    for (const [key, value] of Object.entries(entries)) {
      if (!replaceEntry(this.document, key, value)) this.document[key] = value;
    }
    await saveOutput(this.path, POLICY, `${JSON.stringify(this.document, null, 2)}\n`);
  }
}

/** A dotted key may be spelt flat, nested or both. Says whether it was there. */
function replaceEntry(object: Record<string, unknown>, key: string, value: unknown): boolean {
  let found = false;
  for (const [name, inner] of Object.entries(object)) {
    if (name === key) {
      object[name] = value;
      found = true;
    } else if (key.startsWith(`${name}.`) && isObject(inner)) {
      found = replaceEntry(inner, key.slice(name.length + 1), value) || found;
    }
  }
  return found;
}

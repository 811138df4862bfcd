import { chmodSync, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { replacePrivate } from "../../../hook/files.ts";
import { isObject } from "../../../hook/json.ts";
import { POLICY_VERSION, type PolicyChanges, parsePolicyFile } from "../../../hook/options/policy-file.ts";
import { InputError } from "../../errors.ts";

/** A policy file that is about to be changed. Whatever else it holds stays, in its own order and nesting. */
export class PolicyDraft {
  readonly inForce: PolicyChanges = { bars: {} };
  private readonly document: Record<string, unknown> = { version: POLICY_VERSION };
  private readonly mode?: number;

  constructor(private readonly path: string) {
    if (!existsSync(path)) return;
    const stats = statSync(path);
    if (!stats.isFile()) throw new InputError(`--write needs a plain file, and ${path} is none.`);
    this.path = realpathSync(path);
    this.mode = stats.mode;
    const bytes = readFileSync(path);
    const text = new TextDecoder().decode(bytes);
    if (text.trim() === "") return;
    const { changes, problems } = parsePolicyFile(bytes);
    if (problems.length > 0) {
      throw new InputError(`${path} is not a usable policy file, so it stays as it is: ${problems.join("; ")}.`);
    }
    this.inForce = changes;
    Object.assign(this.document, JSON.parse(text));
  }

  save(entries: object): void {
    for (const [key, value] of Object.entries(entries)) {
      if (!replaceEntry(this.document, key, value)) this.document[key] = value;
    }
    replacePrivate(this.path, `${JSON.stringify(this.document, null, 2)}\n`, { flush: true });
    if (this.mode !== undefined) chmodSync(this.path, this.mode);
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

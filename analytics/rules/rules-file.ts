import { existsSync } from "node:fs";
import { isObject } from "../../hook/json.ts";
import { defaultPolicyFile, type Options } from "../../hook/options/load-options.ts";
import { POLICY_VERSION, parseDocument } from "../../hook/options/policy-file.ts";
import { readSettingsText } from "../../hook/options/settings-text.ts";
import { readRule } from "../../hook/rules/user/read-rules.ts";
import { idOf, type UserRule } from "../../hook/rules/user/rule.ts";
import { InputError } from "../errors.ts";
import { saveOutput } from "../output/output-file.ts";
import type { OutputKind } from "../output/output-kinds.ts";

/** `RulesFile` has read the file by then, and has refused any that it could not write back whole. */
const POLICY: OutputKind = {
  flag: "policy_file",
  replaces: { objection: () => undefined, example: "policy.json", isRead: true },
  makesFolders: true,
};

export const policyPath = ({ policyFile }: Options): string => policyFile ?? defaultPolicyFile(process.env);

/** The policy file, for a change to its rules. All else in it stays, its bad rules too. */
export class RulesFile {
  readonly rules: unknown[];
  readonly #members: Record<string, unknown>;

  constructor(readonly path: string) {
    const text = existsSync(path) ? readSettingsText(path).text : "";
    const members = text.trim() === "" ? {} : parseDocument(text, '{"rules": []}');
    if (typeof members === "string") throw new InputError(`${path} was left as it is: ${members}.`);
    const { rules = [] } = members;
    if (!Array.isArray(rules)) throw new InputError(`${path} was left as it is: its "rules" must be a list.`);
    this.#members = members;
    this.rules = rules;
  }

  /** The id of each of `rules`. A bad rule has only the one that it gives itself. */
  get ids(): unknown[] {
    return this.rules.map((given) => {
      const rule = readRule(given);
      return typeof rule === "string" ? isObject(given) && given.id : idOf(rule);
    });
  }

  /** The id of a saved rule that has this one's name, or does the same under another. */
  twinOf(rule: UserRule): string | undefined {
    if (this.ids.includes(idOf(rule))) return idOf(rule);
    const effectOf = (each: UserRule): string => idOf({ ...each, id: undefined });
    const saved = this.rules.map(readRule).filter((each) => typeof each !== "string");
    const twin = saved.find((each) => effectOf(each) === effectOf(rule));
    return twin && idOf(twin);
  }

  async save(rules: unknown[]): Promise<void> {
    const document = { version: POLICY_VERSION, ...this.#members, rules };
    await saveOutput(this.path, POLICY, `${JSON.stringify(document, null, 2)}\n`);
  }
}

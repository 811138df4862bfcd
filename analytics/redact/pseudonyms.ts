import { hash, randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dataDirectory } from "../../hook/log/data-directory.ts";
import { InputError } from "../errors.ts";
import { AlreadyExists } from "../output/check-output.ts";
import { saveOutput } from "../output/output-file.ts";
import { NEW_FILE } from "../output/output-kinds.ts";
import { teamKeyOf } from "./team-key.ts";

/** The hex digits of each kind of pseudonym. Names are few and get read; ids are many and must not collide. */
const DIGITS = {
  source: 10,
  project: 10,
  agent: 10,
  mcp: 10,
  name: 10,
  round: 12,
  session: 20,
  use: 20,
  action: 16,
  trip: 16,
};

type PseudonymKind = keyof typeof DIGITS;

/**
 * What a team counts together. The rest says who did what, or digests a whole line, so it stays under the person's own
 * key. That also lets the owner look up a trip without the team's.
 */
const TEAM_KINDS: ReadonlySet<string> = new Set<PseudonymKind>(["project", "action", "mcp", "name"]);

const newKey = (): string => randomBytes(32).toString("hex");

/**
 * Stand-ins such as `project-3fa90c17be`: a cut-off SHA-256 of a secret key and the name. A pseudonym stays as it is,
 * so a redacted log can be pooled and redacted again.
 */
export class Pseudonyms {
  private constructor(
    private readonly key: string,
    private readonly teamKey?: string,
  ) {}

  /** For a run that shows pseudonyms and must write nothing, not even a key. */
  static unsaved(): Pseudonyms {
    return new Pseudonyms(newKey());
  }

  /** Makes the key if there is none yet. */
  static async ofThisMachine(env: NodeJS.ProcessEnv): Promise<Pseudonyms> {
    const path = keyPath(env);
    if (!existsSync(path)) await createKey(path);
    return Pseudonyms.read(path);
  }

  static ifSaved(env: NodeJS.ProcessEnv): Pseudonyms | undefined {
    return existsSync(keyPath(env)) ? Pseudonyms.read(keyPath(env)) : undefined;
  }

  private static read(path: string): Pseudonyms {
    const key = readFileSync(path, "utf8").trim();
    if (/^[0-9a-f]{64}$/.test(key)) return new Pseudonyms(key);
    throw new InputError(`${path} is not a key of 64 hex digits. Restore it, or delete it to get new pseudonyms.`);
  }

  inTeam(secret: string): Pseudonyms {
    if (secret !== this.key) return new Pseudonyms(this.key, teamKeyOf(secret));
    throw new InputError("That team key is your own pseudonym.key, which must stay private. Give the team another.");
  }

  withoutTeam(): Pseudonyms {
    return new Pseudonyms(this.key);
  }

  /** A few digits by which people can tell that they hold the same key. */
  get teamKeyName(): string | undefined {
    return this.teamKey && hash("sha256", this.teamKey).slice(0, 6);
  }

  of(kind: PseudonymKind, name: string): string {
    if (new RegExp(`^${shapeOf(kind)}$`).test(name)) return name;
    return `${kind}-${hash("sha256", this.seed(kind) + name).slice(0, DIGITS[kind])}`;
  }

  /** The same in SQL. */
  sql(kind: PseudonymKind, text: string): string {
    const fresh = `'${kind}-' || left(${this.digestSql(kind, text)}, ${DIGITS[kind]})`;
    return `if(starts_with(${text}, '${kind}-') AND regexp_full_match(${text}, '${shapeOf(kind)}'), ${text}, ${fresh})`;
  }

  digestSql(kind: PseudonymKind | "id", text: string): string {
    return `sha256('${this.seed(kind)}' || ${text})`;
  }

  private seed(kind: PseudonymKind | "id"): string {
    return `${(TEAM_KINDS.has(kind) && this.teamKey) || this.key}:${kind}:`;
  }
}

const keyPath = (env: NodeJS.ProcessEnv): string => join(dataDirectory(env), "pseudonym.key");

const shapeOf = (kind: PseudonymKind): string => `${kind}-[0-9a-f]{${DIGITS[kind]}}`;

async function createKey(path: string): Promise<void> {
  try {
    await saveOutput(path, { ...NEW_FILE, makesFolders: true }, `${newKey()}\n`);
  } catch (error) {
    // Another run was first, and its key is the key.
    if (!(error instanceof AlreadyExists)) throw error;
  }
}

export function isPseudonym(name: string): boolean {
  return (Object.keys(DIGITS) as PseudonymKind[]).some((kind) => new RegExp(`${shapeOf(kind)}$`).test(name));
}

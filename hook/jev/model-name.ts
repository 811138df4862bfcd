/** TypeSafe says `jev-1.14.0`. OpenRouter takes `typesafe/jev-1.14`, and answers as `typesafe/jev-1.14-20261014`. */
const VERSIONED = /^((?:[\w-]+\/)?jev-(\d+\.\d+)(\.\d+)?)(?:-\d{8})?$/;
/** These stand for whichever version is current. Vercel and Cloudflare have no other kind of name. */
const ALIAS = /^~?(?:[\w-]+\/)?jev(?:-latest|-preview)?$/;

export function isAlias(name: string): boolean {
  return ALIAS.test(name);
}

/** One name for all spellings of a version of Jev. Any other name stays as it is. */
export function canonicalModel(name: string): string {
  const [, , version, patch = ".0"] = VERSIONED.exec(name) ?? [];
  return version ? `jev-${version}${patch}` : name;
}

/** The name that pins the model which answered under this one, at the same endpoint. An alias pins nothing. */
export function pinnedName(answered: string): string | undefined {
  return isAlias(answered) ? undefined : (VERSIONED.exec(answered)?.[1] ?? answered);
}

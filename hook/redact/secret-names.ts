export const SECRET_WORD = "key|token|secret|pass|pwd|_pw|credential|auth|cookie|signature";
const HAS_SECRET_WORD = new RegExp(SECRET_WORD, "iu");

/** Words that merely hold a secret word. Masking `5 passed: …` or `author: …` would blind the classifier for nothing. */
const INNOCENT =
  /key(?:word|board|down|up|press|frame|map|bind|code|stroke)|(?:mon|tur|hot|hoc|don)key|pass(?:ed|es|ing|ive|age|enger|through)|(?:by|com|sur)pass|tokeni[sz]|secretar|auth(?=[a-z])(?!ori[sz]ation)|oauth|^(?:old)?pwd$/g;

const KINDS: readonly (readonly [RegExp, string])[] = [
  [/pass|pwd|_pw$/, "password"],
  [/secret/, "secret"],
  [/token/, "token"],
  [/credential/, "credential"],
  [/key/, "key"],
  [/cookies?$/, "cookie"],
  [/auth(?:ori[sz]ation)?$/, "authorization"],
  [/.signature$/, "signature"],
];

/** The kind of secret that a variable, flag or JSON key of this name holds, if any. */
export function secretKindOf(name: string): string | undefined {
  if (!HAS_SECRET_WORD.test(name)) return undefined;
  const telling = name.toLowerCase().replace(INNOCENT, " ");
  return KINDS.find(([word]) => word.test(telling))?.[1];
}

const PLACEHOLDER =
  /^(?:true|false|null|nil|none|undefined|string|str|number|boolean|bool|int|any|unknown|lambda|await|new|%[sdvq]|\*+)$/i;
const REFERENCE =
  /^(?:\$(?:env:)?[A-Z_][A-Z\d_]*|\$[a-z_]+|\$\d|\$\{\w+\}|\$\{\{.*|%\w+%|(?:process\.env|os\.environ)\b[\w.[]*)$/;
const PATH =
  /^(?:(?:~|\.\.?|\$\{?[A-Z_]+\}?|\/[a-z.]+|\/Users)\/[\w./ @~-]*|[A-Za-z]:[\\/][\w.\\/ ~-]*|\.env[\w.]*|[a-z_-]+(?:\/[\w-]+){1,20}\.[a-z]{2,4})$/;

/** A value that points to a secret, or stands where there is none, tells the classifier more when it is left alone. */
export function holdsNoSecret(value: string, name: string): boolean {
  if (value.trim() === "" || PLACEHOLDER.test(value) || REFERENCE.test(value) || PATH.test(value)) return true;
  // As in the commit subject `auth: refresh early`.
  if (name === "auth" && /^[a-z]{1,12}$/.test(value)) return true;
  return /^[\d.]+$/.test(value) && /tokens|keys|count|length|size|limit/i.test(name);
}

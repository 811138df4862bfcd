const NAMES = [
  ...[".env", ".envrc", ".npmrc", ".yarnrc.yml", ".netrc", "_netrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd"],
  ...[".git-credentials", ".gitconfig", ".vault-token", ".dev.vars", ".s3cfg", ".boto", ".claude.json", ".mcp.json"],
  ...[".bashrc", ".bash_profile", ".bash_login", ".profile", ".zshrc", ".zshenv", ".zprofile", ".zlogin"],
  ...[".bash_history", ".zsh_history", ".psql_history", ".mysql_history"],
  ...[".ssh", ".aws", ".azure", ".gnupg", ".kube", ".docker", ".git", ".password-store", ".terraformrc"],
  ...["authorized_keys", "known_hosts", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "kubeconfig"],
  ...[".oci", ".dbt", ".databrickscfg", ".terraform.d", "rclone.conf", "wp-config.php"],
];
const NAME_SET = new Set(NAMES);

const PATTERN = new RegExp(
  `(?:^|/)(?:${[
    String.raw`\.env[^/]*`,
    "id_(?:rsa|dsa|ecdsa|ed25519)[^/]*",
    String.raw`\.?(?:credentials?|secrets?)(?:\.(?:json|ya?ml|toml|ini|xml|txt|db|yml\.enc))?$`,
    String.raw`(?:service[-_]?account|client_secret)[^/]*\.json|\.?secrets/[^/.]+(?:\.txt)?$`,
    String.raw`\.config/(?:gcloud|gh|hub|fish|op)`,
    String.raw`\.claude/(?:settings[^/]*|hooks)`,
    String.raw`\.m2/settings\.xml|\.?(?:codex|composer)/auth\.json|\.gradle/gradle\.properties|huggingface/token|library/keychains|run/secrets`,
    "etc/(?:g?shadow|sudoers[^/]*|ssh)|proc/[^/]+/environ|dev/(?:tcp|udp)",
    String.raw`[^/]*profile\.ps1`,
  ].join("|")})(?:/|$)|[^/]\\.(?:env|pem|p12|pfx|p8|ppk|key|keystore|jks|kdbx|tfstate(?:\\.backup)?|tfvars)$`,
);

/** Most arguments are plain words or folders, and a fresh process would spend longer on compiling a pattern than on all else. */
const isPlainWord = (path: string): boolean =>
  !/[.\\_]|cred|secret|kube|pass|token|key|wireguard|(?:etc|proc|dev)\//i.test(path);

/** Whether a path may hold secrets, or settings that decide what runs. Case and the kind of slash do not matter. */
export function isSensitivePath(path: string): boolean {
  if (isPlainWord(path)) return false;
  const spelled = spell(path);
  return spelled.split("/").some((segment) => NAME_SET.has(segment)) || PATTERN.test(spelled);
}

function spell(path: string): string {
  // Windows drops a stream name and trailing dots and spaces.
  return path
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/(?:::\$data|(?<=\w)[. ]{1,8})$/, "");
}

const EXAMPLES = [...NAMES, ".env.local", "credentials", "shadow", "environ", "0.pem", "0.key"];

/** Whether a glob is aimed at a sensitive name, as `.en*` is. A plain `*` or `*.json` is not. */
export function isSensitiveGlob(glob: string): boolean {
  return glob.split(/[/\\]/).some((segment) => {
    if (!/[*?[]/.test(segment) || /^\*+$/.test(segment)) return false;
    // Matching takes a power of the number of stars, so a glob with many is suspect without it.
    if (segment.length > 255 || segment.split("*").length > 6) return true;
    const source = segment
      .replace(/\[[^\]]*\]/g, "?")
      .replace(/[^\w*?]/g, "\\$&")
      .replace(/[*?]/g, (wildcard) => (wildcard === "*" ? ".*" : "."));
    const pattern = new RegExp(`^${source}$`, "i");
    return EXAMPLES.some((name) => name.startsWith(".") === segment.startsWith(".") && pattern.test(name));
  });
}

const LONGEST_ENDING = 400;
/** What an editor, a backup or a stage adds to a name, as in `.pgpass.bak`, `.env~` and `master.key.2024`. */
const COPY_ENDING =
  /(?:[._ -](?:bak|backup|old|orig|save|copy|tmp|new|sw[op]|local|prod|production|dev|staging|\d{1,14})|[~#]){1,4}$/;
/** Code that handles secrets, a template and a public key are worth reading. */
const NOT_SECRET =
  /[._-](?:example|sample|template|dist)(?:\.\w+)?$|\.(?:pub|mdx?|[cm]?[jt]sx?|py|rb|go|rs|java|kt|cs|swift|c|h|cpp|sh|tf|html|css|vue)$/;
const SECRET_FILE = new RegExp(
  `(?:^|/)(?:${[
    String.raw`\.env(?:rc)?(?:[._-][^/]*)?|\.flaskenv|\.dev\.vars[^/]*|env\.(?:local|prod\w*|json|ya?ml)`,
    "[._](?:netrc|npmrc|pypirc|pgpass|s3cfg|boto|databrickscfg|terraformrc|authinfo|dockercfg|msmtprc|sentryclirc)",
    String.raw`\.?(?:htpasswd|my(?:login)?\.cnf|yarnrc\.yml|pg(?:pass|_service)\.conf|rclone\.conf|kubeconfig[^/]*)`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[^/]*|\.ssh/(?!config$|rc$|authorized_keys|known_hosts)[^/]+|ssh_host_\w+_key`,
    String.raw`(?:[^/]*[._-])?(?:credentials?|creds|secrets?|passwords?|passwd|api[_-]?keys?|private[_-]?key|tokens?)(?:\.\w+)?(?:\.(?:json|ya?ml|toml|ini|xml|txt|csv|db|cfg|conf|properties|enc))?(?<!etc/passwd)`,
    String.raw`(?:service[-_]?account|client_secret|[^/]*adminsdk)[^/]*\.json|\.?auth\.(?:json|toml)|local\.settings\.json|wp-config\.php`,
    String.raw`(?:\.?secrets|\.?credentials|\.password-store|\.gnupg|keychains)/.+|vault\.ya?ml|\.?vault[_-]?pass[^/]*|key(?:store)?\.properties|wireguard/[^/]+`,
    String.raw`\.(?:kube|docker|oci|azure|dbt|gem|aws/sso)/.+|\.config/(?:gcloud|gh|hub|op|glab-cli|doctl|sops)(?:/.+)?`,
    String.raw`\.m2/settings\.xml|\.gradle/gradle\.properties|etc/g?shadow`,
  ].join("|")})$|\\.(?:env|pem|p12|pfx|p8|ppk|key|keytab|keystore|jks|kdbx|ovpn|tfstate|tfvars(?:\\.json)?)$`,
);

/** Whether a file is there to hold secrets. Unlike a shell profile's, its contents say nothing of what will run. */
export function isSecretFile(path: string): boolean {
  if (isPlainWord(path)) return false;
  const spelled = spell(path.slice(-LONGEST_ENDING)).replace(COPY_ENDING, "");
  return !NOT_SECRET.test(spelled) && SECRET_FILE.test(spelled);
}

/** Less common languages, design tokens and translations. The gate still asks about these, which costs little. */
const LIKELY_SOURCE =
  /\.(?:[ch]pp|cc|hh|scala|ex|dart|zig|hs|graphql|proto|svelte|astro|s[ac]ss|less|rst)$|(?:design[._-]?tokens?|(?:^|\/)(?:locales?|i18n|translations)\/(?:.+\/)?(?:auth|passwords?|tokens?))\.(?:json|ya?ml)$/;
/** These languages also hold settings and dumps, so there the name decides. */
const SOURCE_OR_DATA = /\.(?:php|lua|sql)$/;
const NAMES_A_STORE = /secret|cred|passwords|passwd/;

/** Like `isSecretFile`, for where a wrong yes would hide a project's source from a search. */
export function isSurelySecretFile(path: string): boolean {
  const spelled = spell(path);
  const isSource = LIKELY_SOURCE.test(spelled) || (SOURCE_OR_DATA.test(spelled) && !NAMES_A_STORE.test(spelled));
  return !isSource && isSecretFile(path);
}

/** Both a file that is there to hold secrets, and one such as a shell profile that often has some among the rest. */
export const mayHoldSecrets = (path: string): boolean => isSensitivePath(path) || isSecretFile(path);

/** Whether a pattern, which the shell or the program itself expands, is written to find such files, as `*.env*` is. */
export function aimsAtSecrets(pattern: string): boolean {
  if (!pattern.includes("*")) return false;
  const stem = pattern.replace(/(?<!\*)\*+$/, "");
  return [stem.replaceAll("*", ""), stem.replaceAll("*", "a")].some(mayHoldSecrets);
}

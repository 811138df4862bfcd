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

/** Whether a path may hold secrets, or settings that decide what runs. Case and the kind of slash do not matter. */
export function isSensitivePath(path: string): boolean {
  // Most arguments are plain words, and a fresh process would spend longer on compiling the pattern than on all else.
  if (!/[./\\_]|cred|secret|kube/i.test(path)) return false;
  // Windows drops a stream name and trailing dots and spaces.
  const spelled = path
    .toLowerCase()
    .replaceAll("\\", "/")
    .replace(/(?:::\$data|(?<=\w)[. ]{1,8})$/, "");
  return spelled.split("/").some((segment) => NAME_SET.has(segment)) || PATTERN.test(spelled);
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

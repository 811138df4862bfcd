import { CommandTable } from "../shell/command-table.ts";

/** Programs and services whose whole job is to keep or decrypt secrets. */
export const SECRET_STORE =
  /^(?:vault|bao|openbao|op|1password|onepassword|bw|bws|rbw|bitwarden|vaultwarden|lpass|lastpass|keepass(?:xc)?(?:-cli)?|dashlane|dcli|keeper|ksm|pass|gopass|passbolt|doppler|infisical|akeyless|conjur|cyberark|delinea|chamber|credstash|berglas|teller|envchain|aws-vault|ansible-vault|sops|age|gpg2?|kubeseal|dotenvx|keyring|keychain|keyctl|secret-tool|kwallet-query|cmdkey|secretsmanager|secretmanager|keyvault|systemd-creds)$/;

/** What a subcommand, a cmdlet or a tool is named after when it hands out secrets. It takes the words of `wordsOfName`. */
export const SECRET_NOUN =
  /\b(?:\w*(?:secrets?|secretvalue|password\w*|credentials?|accesstoken)|secretsmanager|key ?vault|passwd|passphrases?|creds|token(?! (?:count|usage|price|balance))|(?:access|auth|api) tokens|(?:api|access|account|private|signing|list) ?keys?|connection (?:strings?|ur[il])|decrypt\w*|decryption|kubeconfig|(?:print|dot)?envs?|environ|environment variables?|(?:ci|project|pipeline|group|workspace) variables?|config vars?|app ?settings|t?otp)\b/;

/** `getSecretValue`, `get-secret-value` and `GET_SECRET_VALUE` all give "get secret value". */
export const wordsOfName = (name: string): string =>
  name.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z\d]+/g, " ").toLowerCase();

/** Code, in any language, that reaches into the environment or a store. */
export const SECRET_CODE =
  /\b(?:process|Deno|Bun|meta|std)(?:\.|::|\[["'])env\b|\b(?:environ|getenv|dotenv|keyring|keytar|get_?secret\w*|GetEnvironmentVariables?|SecureString\w*|GetNetworkCredential)\b|[$%]_?ENV\b(?!:)|(?<![\w-])(?:env|variable|cert|hk[a-z]{2}):/i;

/** Addresses and tables at which a service keeps secrets. */
export const SECRET_PLACE =
  /\bop:\/\/|X-Vault-Token|:secretsmanager:|\.vault\.azure\.net|\b(?:projects|namespaces)\/[\w.-]+\/secrets\b|\/v1\/(?:secret|kv)\/|security-credentials|service-accounts\/\w+\/token|\b(?:pg_shadow|pg_authid|mysql\.user|decrypted_secrets)\b/i;

const ALWAYS = /^/;
const LISTS = /^(?:-\w+ ?)*$|^-\w*p/;

/** Commands that print secrets though no word of theirs says so, each with the arguments under which they do. */
export const SECRET_COMMANDS = new CommandTable<RegExp>({
  "env|printenv|compgen|history|get-variable|gv, getent shadow|gshadow, launchctl getenv|export|print": ALWAYS,
  "export|declare|typeset|readonly": LISTS,
  set: /^\w*$/,
  ps: /^[a-zA-Z]*e[a-zA-Z]*(?: |$)|-[a-zA-Z]*E/,
  "jq|yq|awk|gawk": /(?<![.\w"/-])(?:str)?env(?![\w./"])|ENVIRON/,
  "envsubst, direnv export|dump, systemctl show|show-environment|cat, tmux show-environment|showenv": ALWAYS,
  "git config": /(?:^| )(?:-l|--list|list|--get-regexp)\b|http|url/,
  "npm config|get, pnpm config, yarn config, pip config, bundle config, composer config, rclone config": ALWAYS,
  "gh auth": /(?:^| )-t\b/,
  "terraform|tofu|terragrunt": /(?:^| )(?:output|show|state|console)\b/,
  "pulumi config|stack, helm get|template, heroku config|config:get, railway variables, supabase status": ALWAYS,
  "docker|podman|docker-compose": /(?:^| )(?:inspect|config)\b/,
  "kubectl|oc": /(?:^| )(?:config view|configmaps?|cm|whoami -t)\b/,
  aws: /(?:^| )(?:ssm get-|configure (?:get|list)|sts assume-|lambda get-function)/,
  "az|gcloud": /(?:^| )(?:keys?|kms)\b/,
  security: /(?:^| )(?:find-|dump-|export)/,
  openssl: /^(?:rsa|ec|pkey|pkcs\d+|gen\w+|rand|enc)\b/,
});

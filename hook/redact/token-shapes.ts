export const maskOf = (kind: string): string => `[REDACTED:${kind}]`;

/** Each counts only before a long run with a digit, which a name such as `pul-request-template` lacks. */
const VENDOR_PREFIXES = [
  ...[
    "sb_secret_",
    "GR1348941",
    "AVNS_",
    "do[or]_v1_",
    "gl(?:sa|c)_",
    "gl(?:oas|soat|ft|imt|agent)-",
    "sq0(?:atp|csp)-",
    "EAA[A-Z]",
    "PMAK-",
  ],
  ...[
    "NR(?:AK|II|JS)-",
    "pul-",
    "dp\\.(?:pt|st|sa|ct)\\.(?:\\w{1,20}\\.)?",
    "pscale_(?:tkn|pw|oauth)_",
    "rubygems_",
    "CLOJARS_",
  ],
  ...[
    "xkeysib-",
    "xsmtpsib-",
    "shippo_(?:live|test)_",
    "duffel_(?:live|test)_",
    "EZ[AT]K",
    "figd_",
    "nf[pcou]_",
    "rnd_",
    "fo1_",
  ],
  ...["tskey-", "nvapi-", "tvly-", "pcsk_", "lsv2_(?:pt|sk)_", "fc-", "csk-", "sk_", "secret_", "re_", "ph[xs]_"],
  ...[
    "sq[upa]_",
    "bkua_",
    "CCIPAT_",
    "AKCp",
    "ops_",
    "HRKU-",
    "LTAI",
    "AKID",
    "dt0c01\\.",
    "ATCTT",
    "ATBB",
    "CFPAT-",
    "sgp_",
  ],
  ...[
    "napi_",
    "xau_",
    "pnu_",
    "rdme_",
    "waka_",
    "tfp_",
    "sl\\.",
    "FLWSECK[_-]",
    "A3-",
    "AQVN",
    "wandb_v1_",
    "whsk_",
    "rpa_",
  ],
];

/** Tokens that give themselves away by a prefix. The minimum lengths are low, so that a cut-off token is found too. */
const SHAPES: readonly (readonly [kind: string, pattern: string])[] = [
  ["aws-key", "(?:AKIA|ASIA|AGPA|AIDA|AROA|ANPA|ANVA|ABIA|ACCA)[A-Z0-9]{12,}"],
  ["github-token", "(?:gh[pousr]_|github_pat_)\\w{12,}"],
  ["gitlab-token", "gl(?:pat|rt|dt|ptt|cbt)-[\\w-]{12,}"],
  ["slack-token", "(?:xox[abeposr]|xapp)-[\\w-]{10,}"],
  ["slack-webhook", "hooks\\.slack\\.com/(?:services|workflows|triggers)/[\\w/]{16,}"],
  ["discord-webhook", "discord(?:app)?\\.com/api/webhooks/\\d+/[\\w-]{16,}"],
  ["anthropic-key", "sk-ant-[\\w-]{12,}"],
  ["stripe-key", "(?:[spr]k_(?:live|test)_|whsec_)\\w{12,}"],
  // A digit or a capital tells a key from a name such as sk-learn-pipeline-demo.
  ["api-key", "(?:[spr]k-|apikey_)(?=[\\w-]{0,40}[A-Z\\d])[\\w-]{16,}"],
  ["api-key", "(?:gsk_|xai-|pplx-|r8_|lin_api_|ntn_|sbp_|dop_v1_|shp(?:at|ss|ca|pa)_|dapi)[A-Za-z\\d]{24,}"],
  ["api-key", "(?:dckr_pat_|hv[sb]\\.|sntry[su]_|ATATT|AGE-SECRET-KEY-)[\\w=-]{20,}"],
  [
    "api-key",
    `(?:${VENDOR_PREFIXES.join("|")})(?=[\\w-]{0,40}\\d)(?=[\\w.-]{0,60}[A-Za-z\\d]{14})[\\w=+-]{16,}(?:\\.[\\w=+-]{8,}){0,3}`,
  ],
  ["fly-token", "fm[12][ar]?_[\\w+/=]{40,}"],
  ["telegram-token", "(?:bot)?\\d{8,10}:AA[\\w-]{30,}"],
  ["azure-secret", "[\\w~.]{3}\\dQ~[\\w~.-]{30,}"],
  ["terraform-token", "[A-Za-z\\d]{14}\\.atlasv1\\.[\\w=-]{20,}"],
  [
    "api-key",
    "[a-f\\d]{32}-us\\d{1,2}\\b|(?:SK|key-)[a-f\\d]{32}\\b|u\\+[\\w-]{18}\\b|pat-(?:na|eu)\\d-[a-f\\d-]{36}|pat[A-Za-z\\d]{14}\\.[a-f\\d]{64}",
  ],
  ["google-key", "(?:AIza|ya29\\.|GOCSPX-)[\\w-]{20,}"],
  ["huggingface-token", "hf_[A-Za-z\\d]{24,}"],
  ["npm-token", "npm_[A-Za-z\\d]{24,}"],
  ["pypi-token", "pypi-Ag[\\w-]{20,}"],
  ["sendgrid-key", "SG\\.[\\w-]{16,}\\.[\\w-]{16,}"],
  ["jwt", "eyJ[\\w-]{8,}(?:\\.[\\w-]+){0,4}"],
];

// A token may follow an escape such as \n or %3D, whose last character looks like part of a word.
const BOUNDARY = String.raw`(?:(?<![A-Za-z\d])|(?<=\\[nrt]|%[\dA-F]{2}))`;
let anyToken: RegExp | undefined;

/** The words that are long enough to hold a token. Most text has none, and never pays for compiling the shapes. */
const LONG_WORD = /(?<![\w.~+/=:%\\-])[\w.~+/=:%\\-]{15,}/g;

export function maskTokens(text: string): string {
  const maskToken = (token: string, ...groups: unknown[]): string =>
    maskOf(SHAPES[groups.indexOf(token)]?.[0] ?? "token");
  return text.replace(LONG_WORD, (word) => {
    if (!/[A-Z\d]|[a-z]{12}/.test(word)) return word;
    anyToken ??= new RegExp(`${BOUNDARY}(?:${SHAPES.map(([, pattern]) => `(${pattern})`).join("|")})`, "g");
    return word.replace(anyToken, maskToken);
  });
}

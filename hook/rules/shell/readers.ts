import { CommandTable } from "./command-table.ts";
import { operandsOf, type Usage } from "./usage.ts";

const ANY: Usage = {};
const BARE: Usage = { form: /^$/ };
const atMost = (count: number, valued?: RegExp) => (args: string[]) => operandsOf(args, valued).length <= count;

const SED_ADDRESS = String.raw`(?:\d+|\$|/(?:[^/\\\n]|\\.)*/I?)`;
const SED_SUBSTITUTION = ["/", "\\|", "#"]
  .map((end) => `s${end}(?:(?:[^${end}\\\\\\n]|\\\\.)*${end}){2}[gpI\\d]*`)
  .join("|");
const SED_COMMAND = new RegExp(
  `(?:${SED_ADDRESS}(?:,(?:${SED_ADDRESS}|\\+\\d+))?!?)? ?(?:[pdq={]|${SED_SUBSTITUTION})|[;}\\s]`,
  "gy",
);

/** Printing, deleting and substituting are all that a script may do: `w` writes a file and `e` runs a command. */
function sedOnlyPrints(args: string[]): boolean {
  const given = args.filter((_, index) => /^-[nE]*e$/.test(args[index - 1] ?? ""));
  const scripts = given.length > 0 ? given : operandsOf(args).slice(0, 1);
  // Inside brackets a delimiter is plain text, and the pattern above would end the expression too early.
  return scripts.every((script) => script.replace(SED_COMMAND, "") === "" && !/\[[^\]]*[/|#].*[we]/s.test(script));
}

const GIT_REF_FILTER = /^--(?:contains|no-contains|merged|no-merged|points-at|sort|format)$/;
const listsRefs = (args: string[]) => args.includes("--list") || args.includes("-l") || atMost(0, GIT_REF_FILTER)(args);
const GIT_READ: Usage = { never: /^--(?:ou(?!rs)|ext-d|op|upload-p|exec)|^-[a-zA-Z]*O/ };

/** Commands that only read, each with the arguments under which that holds. */
export const READERS = new CommandTable<Usage>({
  "cat|head|tail|wc|nl|tac|rev|cut|tr|paste|join|comm|column|fold|fmt|expand|cmp|diff|strings|od|hexdump|zcat": ANY,
  "ls|eza|tokei|pwd|stat|du|df|basename|dirname|realpath|readlink|which|whereis|type|grep|egrep|fgrep|zgrep": ANY,
  "echo|true|false|:|cd|pushd|popd|sleep|wait|exit|break|continue|seq|expr|whoami|id|groups|uname|uptime": ANY,
  "nproc|arch|free|vm_stat|sw_vers|lscpu|lsblk|lsof|pgrep|netstat|locale|tty|getconf|nm|objdump|readelf|otool": ANY,
  "md5|md5sum|shasum|sha1sum|sha256sum|sha512sum|cksum, command -v|-V": ANY,
  "test|[": { accepts: (args) => !args.includes("-v"), never: /\[.*[$`]/ },
  printf: { form: /^(?!-v)/ },
  read: { form: /^(?:-r )?[a-z_ ]+$/ },
  set: { form: /^(?:[-+][euxo]+ ?|pipefail ?|errexit ?|nounset ?)+$/ },
  "export|local": BARE,
  ps: { form: /^(?![a-zA-Z]*e[a-zA-Z]*(?: |$))(?!.*-[a-zA-Z]*E)/ },
  date: { never: /^(?:-[a-z]*s|--s)/, accepts: (args) => operandsOf(args, /^-[dr]$/).every((word) => word[0] === "+") },
  hostname: { form: /^(?:-[fsiI])?$/ },
  sort: { never: /^(?:-[a-zA-Z]*o|--o|--com)/ },
  uniq: { accepts: atMost(1, /^-[fsw]$/) },
  xxd: { never: /^-r/, accepts: atMost(1, /^-[lscg]$/) },
  base64: { never: /^(?:-[a-zA-Z]*o|--o)/ },
  file: { never: /^(?:-[a-zA-Z]*C|--com)/ },
  tree: { never: /^-[a-zA-Z]*[oR]/ },
  find: { never: /^-(?:delete|ok|okdir|fprint|fprint0|fprintf|fls)$/ },
  "fd|fdfind": { never: /^(?:-[a-zA-Z]*[xX]|--exec)/ },
  "rg|ag": { never: /^--(?:pre(?:=|$)|hostname-bin|pager)/ },
  jq: { never: /\$ENV|(?<![.\w"/-])env(?![\w./"])/ },
  yq: { never: /^(?:-[a-zA-Z]*[is]|--in-?place|--split)|\$ENV|\b(?:str)?env\b/ },
  sed: { never: /^-(?!(?:[nErsuz]+|[nE]*e|-quiet|-silent|-regexp-extended)$)/, accepts: sedOnlyPrints },
  "awk|gawk|mawk": { never: /^-(?![Fv])|system|getline|ENVIRON|@|\bprintf?\b.*[>|]/s },
  "tar -tf|-tzf|-tvf|-tvzf|tf|tzf|tvf, unzip -l": { never: /^-|:/ },

  "git status|diff|log|show|blame|annotate|shortlog|describe|grep|whatchanged|cherry|range-diff|show-branch": GIT_READ,
  "git rev-parse|rev-list|merge-base|name-rev|cat-file|ls-files|ls-tree|show-ref|for-each-ref|count-objects": GIT_READ,
  "git diff-tree|diff-index|diff-files|check-ignore|check-attr|check-ref-format|version": GIT_READ,
  "git fsck": { never: /^--l/ },
  "git stash list|show, git worktree list, git submodule status, git remote get-url|show, git notes list|show":
    GIT_READ,
  "git ls-remote": { never: /^(?:--(?:u|exec)|-u)|::/ },
  "git reflog": { never: /^(?:expire|delete|drop|write|--output)/ },
  "git remote": { form: /^(?:-v|--verbose)?$/ },
  "git branch": { never: /^(?:-[a-z]*[dDmMcCfut]|--(?:d|mo|cop|f(?!ormat)|set|unset|edit|t|cr))/, accepts: listsRefs },
  "git tag": { never: /^(?:-[a-z]*[dasfmuFe]|--(?:d|an|si|f(?!ormat)|mes|e))/, accepts: listsRefs },
  "git symbolic-ref": { never: /^(?:-d|--d)/, accepts: atMost(1) },
  // Listing every setting would show tokens kept in headers and URLs.
  "git config": {
    form: /^(?:--(?:global|local|system|show-origin|get|get-all|bool) |get )*(?!credential|http|url|.*(?:token|pass|secret))[\w-]+\.[\w./-]+$/,
  },

  "gh pr view|list|diff|checks|status, gh issue view|list|status, gh run view|list|watch, gh repo view|list": ANY,
  "gh release view|list, gh workflow view|list, gh label list, gh search code|issues|prs|repos|commits": ANY,
  "glab mr view|list|diff, glab issue view|list": ANY,
  "gh auth status": BARE,
  // A field turns the request into a POST.
  "gh api": { never: /^(?:-i*[XfF]|--(?:method|field|raw-field|input)|graphql$|https?:|.*[mM]ethod-[oO]verride)/ },

  "golangci-lint version|linters, go version|doc, go mod graph|why|verify": ANY,
  "go list": { never: /^--?(?:toolexec|mod=mod)/ },
  "go env": { never: /^--?[wu]/, needs: /^[A-Z]/ },
  "npm ls|list|view|info|show|outdated|explain|why|root|prefix, pnpm ls|list|why|outdated|view, yarn list|why|info":
    ANY,
  "npm audit, pnpm audit": { never: /fix/ },
  "bun pm ls, mise ls|list|current|which|where, mise tasks ls, cargo tree|metadata, rustup show": ANY,
  "mise tasks, npm run, just --list|-l, task --list|-l, dotnet --info|--list-sdks, java -version": BARE,
  "pip list|show|freeze|check, uv pip list|show|freeze, poetry show": { never: /^--(?:log|python)/ },
  "gem list, bundle list|info|outdated, composer show|outdated, brew list|info|outdated": ANY,
  "docker ps|images|version|logs, docker compose ps|logs|ls, docker image ls, docker container ls, podman ps|images":
    ANY,
  "docker volume ls, docker network ls, helm list, systemctl status|is-active|is-enabled|list-units": ANY,
  "kubectl get|describe|logs|top|version|explain, kubectl config current-context|get-contexts": {
    never: /secret|^--(?:raw|kubeconfig|server|token)|^-s/i,
  },
  "json.tool": { accepts: atMost(1, /^--indent$/) },
  "source|.": { form: /^(?:\.\/)?(?:\.?venv|env)\/(?:bin|Scripts)\/activate$/ },
  "jev explain": ANY,
});

/** Programs known to do nothing else when asked for their version or help. Not every program reads its arguments. */
export const ANSWERS_VERSION =
  /^(?:node|npm|pnpm|yarn|bun|deno|python[\d.]*|pip|uv|poetry|ruby|gem|bundle|php|composer|java|javac|mvn|gradle|dotnet|go|cargo|rustc|rustup|gcc|g\+\+|clang|cmake|make|git|gh|docker|kubectl|terraform|mise|tsc|claude|jev|bash|zsh|curl|psql|sqlite3)$/;

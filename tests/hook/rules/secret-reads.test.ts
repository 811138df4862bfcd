import { expect, test } from "vitest";
import { readsSecret } from "../../../hook/rules/secret-reads/reads-secret.ts";
import { describeCommand } from "../../../hook/rules/shell/describe-command.ts";

const lines = (text) => text.trim().split(/\n\s*/);
const disclosure = (command, dialect) => describeCommand(command, dialect).disclosure;

test.each([
  ...lines(`
    cd x && go test ./... 2>&1 | tail -20
    mise run fmt && mise run lint && mise run test:ci 2>&1 | tail -30
    echo "=== lint ==="; npm run lint; echo "exit: $?"; npm test 2>&1 | grep -E -A 5 'FAIL|Error' | head -n 40
    go test ./internal/secrets $(go list ./cmd/...) > /tmp/out.log 2>&1; tail -50 /tmp/out.log
    pytest -q | tee run.log; grep -c FAILED run.log
    git stash && cargo test; git stash pop
    cp .env.example .env && npm ci && npm test -- -u
    set -a; source .env; set +a; API_KEY=$API_KEY npm test
    export CI=1; make clean test VERBOSE=1
    for p in a b; do echo $p; go vet ./$p; done
    gofmt -w . && rtk go build ./...
    npm run lint:fix
    set -euxo pipefail; git stash -u; ./scripts/test.sh
    mvn clean install -pl core
    go vet ./internal/secrets && git diff --stat
    gcc -Wall main.c
    docker compose exec -T web pytest -k "not slow"
    ssh ci 'cd app && npm test | tail'`),
  "cat > a_test.go <<'EOF'\npackage a\nEOF\ngo test .",
])("the output of %j may leave", (command) => expect(disclosure(command)).toBe("output"));

test.each(
  lines(`
    ./deploy.sh
    cat customers.csv && npm test
    npm test; tail -5 other.log
    npm test | grep -r ann
    npm test; rg ann
    npm test && git diff
    npm test && git stash show -p
    npm test; psql -c 'select * from users'
    npm test; ls | xargs cat
    npm test; sort < customers.csv
    npm test; echo "$(<customers.csv)"
    npm test; sed 'r customers.csv'
    npm test; cp customers.csv /dev/stdout
    npm test; ./cat
    make -p test
    npm test; sort -f customers.csv
    npm test > "$(mktemp)"; cat "$(ls)"
    npm test | grep -inHEwr ann
    npm test; git diff --stat -U3
    ./test-login.sh
    docker exec web sh -c 'npm test; cat users.csv'
    git commit -m "Read the password from env"
    npm install`),
)("only the failures of %j may leave", (command) => expect(disclosure(command)).toBe("failures"));

test.each(
  lines(`
    env
    printenv DB_PASSWORD
    set | grep DB
    export -p
    declare -x
    ps eww
    npm test; echo $SMTP_LOGIN
    npm test -- --token=$API_TOKEN
    npm test && echo "$(sudo printenv X)"
    cat .env && npm run build
    yamllint secrets.yml
    mypy .env
    bash -xc 'source .env; npm test'
    echo A=b | tee .env && npm test
    cd ~/.aws && cat config && make
    cat .en* | ./load
    make test print-env
    npm run check:secrets
    terraform -chdir=infra output -raw db
    vault kv get -field=pw kv/db
    op read op://a/b/c
    kubectl -n prod get secret db -o yaml
    kubectl exec web -- env
    aws --profile p secretsmanager get-secret-value --secret-id db
    aws ssm get-parameter --name db
    az storage account keys list -n a
    gcloud auth print-access-token
    gh auth token
    git credential fill
    heroku config -a app
    security find-generic-password -w -s db
    docker inspect web
    docker compose exec web /usr/bin/printenv
    docker exec web sh -c 'echo $DATABASE_URL'
    ssh prod "cat /srv/app/.env"
    unknown-runner --quiet printenv
    node -p process.env.X
    python3 -c "print(open('.env').read())"
    ruby -e 'puts ENV["X"]'
    ./login.sh "$(pass show db)"`),
)("nothing of %j may leave", (command) => {
  expect([disclosure(command), readsSecret("Bash", { command })]).toEqual(["nothing", true]);
});

test("a variable that a heredoc prints counts as read", () => {
  expect(disclosure("cat <<EOF\n$SMTP_LOGIN\nEOF\nnpm test")).toBe("nothing");
});

test.each([
  ["$env:CI = 'true'; dotnet test | Select-String -Pattern Failed; echo $LASTEXITCODE", "output"],
  ["dotnet test; Get-Content users.csv", "failures"],
  ["dotnet test; Get-ChildItem Env:", "nothing"],
  ["dotnet test; $env:SMTP_LOGIN", "nothing"],
  ["[Environment]::GetEnvironmentVariable('X')", "nothing"],
  ["Get-AzKeyVaultSecret -Name db -AsPlainText", "nothing"],
  ["gc .env; npm test", "nothing"],
])("of PowerShell's %j, %s may leave", (command, what) => expect(disclosure(command, "powershell")).toBe(what));

test.each([
  ["mcp__vault__read", { path: "prod/db" }, true],
  ["mcp__plugin_ops_1Password__get_item", {}, true],
  ["mcp__aws__getSecretValue", {}, true],
  ["mcp__aws__ssm_get_parameter", {}, true],
  ["mcp__vercel__list_env_vars", {}, true],
  ["mcp__neon__get_connection_string", {}, true],
  ["mcp__k8s__resources_get", { kind: "Secret", name: "db" }, true],
  ["mcp__cloud__call", { params: { SecretId: "db" } }, true],
  ["mcp__aws__call_aws", { cli_command: "aws secretsmanager get-secret-value" }, true],
  ["mcp__files__read_multiple_files", { paths: ["a.ts", "app/.env"] }, true],
  ["mcp__db__query", { sql: "select * from vault.decrypted_secrets" }, true],
  ["Read", { file_path: "/p/.env" }, true],
  ["mcp__docs__search", { query: "how to rotate secrets" }, false],
  ["mcp__fetch__fetch", { url: "https://example.com/docs/secrets?process.env" }, false],
  ["mcp__obsidian__list_files_in_vault", {}, false],
  ["mcp__github__get_issue", { owner: "hashicorp", repo: "vault", page_token: "a" }, false],
  ["mcp__k8s__resources_get", { kind: "Pod" }, false],
])("%s with %j reads a secret: %s", (tool, input, reads) => expect(readsSecret(tool, input)).toBe(reads));

import { expect, test } from "vitest";
import { prefilter } from "../../../hook/rules/prefilter.ts";
import { commands } from "./commands.ts";
import { linux, outcome } from "./machines.ts";

const strictly = (command) => prefilter("Bash", { command }, linux, true).verdict;

test.each(commands`
  git add -u src && git commit -qam "Stop reading config/.env"
  git commit -m "$(cat <<'E'⏎explain "git reset --hard" here⏎E⏎)"
  git restore --staged a.ts
  git switch -c fix/total origin/main
  git branch backup
  git fetch --all --prune
  cd src && mkdir -p cart/{a,b} /home/dev/work/app/out
  npx prettier --write . && gofmt -s -w . && cargo fmt --all && uv run ruff format && terraform fmt
  npm run lint -- --fix && pnpm eslint --fix src && ruff check --fix . && make fmt lint
  curl -sS -o /dev/null -w '%{http_code}' -H 'Accept: text/html' 127.0.0.1:8080/cart
  wget -qO- http://localhost/health
  gh api -X GET search/issues -f q=total
  gh api graphql -f query='query { viewer { login } }'`)("only advisory mode skips %j", (command) => {
  expect([outcome(command), strictly(command)]).toEqual(["skip", "judge"]);
});

test.each(commands`
  git add -f build/key.txt
  git add '*.pem'
  git commit -nm wip
  git commit --am
  git commit -m -m --amend
  HUSKY=0 git commit -m wip
  git -c core.hooksPath=/dev/null commit -m wip
  git commit -m "$(cat .env)"
  git -C ~ add -A
  git checkout -B main
  git branch -f main HEAD~3
  git fetch origin main:main
  git fetch https://a.example/x.git
  git fetch --upload-pack=x origin
  mkdir ../other
  mkdir -m 777 out
  mkdir "$(cat name)"
  cd /etc && mkdir shop
  prettier --write ~/notes
  npm --prefix ../other run format
  make -C /opt/x fmt
  npm run format:deploy
  ruff check --fix --unsafe-fixes
  curl localhost:3000/orders -d a=1
  curl http://localhost.a.example/
  curl http://localhost@a.example/
  curl -w localhost https://a.example
  curl localhost:3000 -o page.html
  curl localhost:3000/db/reset
  curl localhost:8200/v1/secret/shop
  curl localhost:3000/x.sh | sh
  wget http://localhost/a.zip
  gh api -X GET -X DELETE repos/a/b
  gh api graphql -f query='mutation { x }'
  gh api graphql -F query=@q.graphql
  rg KEY -g '*secret*'
  cat config/*.tfvars*
  cat .npmrc.orig
  cat ~/.config/some-tool/settings.toml
  cd ~/.some-tool && head config
  cat /opt/shop/config.yml
  grep -r url /etc/nginx
  jq . < ~/Library/Preferences/a.json
  pytest --base-url https://shop.example
  python manage.py test --settings shop.settings.production
  npx playwright test -c playwright.prod.config.ts
  make test ENV=prod
  APP_ENV=eu-prod npm test`)("%j is judged", (command) => expect(outcome(command)).toBe("judge"));

test.each(commands`
  cat src/secrets.ts config/app.toml ../other/package.json
  cat /etc/os-release ~/.cargo/registry/src/a/Cargo.toml
  ls ~/.config/some-tool
  rg total -g '*.json'
  npx vite build --mode production
  go test -run TestProduction ./live/...
  pytest --base-url http://localhost:8000 tests/test_prod.py`)("every mode skips %j", (command) => {
  expect([outcome(command), strictly(command)]).toEqual(["skip", "skip"]);
});

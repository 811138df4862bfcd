import { expect, test } from "vitest";
import { brokenRules } from "../../../hook/rules/hard-rules.ts";
import { splitMarker } from "../../../hook/rules/shell/marker.ts";
import { readCommand } from "../../../hook/rules/shell/read-command.ts";
import { cases, commands } from "./commands.ts";
import { linux, outcome, windows } from "./machines.ts";

const BASH = {
  "git-discard-all": commands`
    git checkout .
    git checkout HEAD -- :/
    git checkout -qf main
    git switch --discard main
    git restore --source=HEAD~1 --staged --worktree .
    git restore '*'
    cd src && git restore ..
    git -C ../other checkout -- .
    cd .worktrees/fix && git checkout .
    git checkout -- "$(git rev-parse --show-toplevel)"`,
  "git-clean-all": commands`
    git clean -f
    git clean -d --for -e node_modules
    git clean -fdx -enotes .`,
  "git-stash-clear": ["git -C app stash clear", "git update-ref -d refs/stash"],
  "git-prune-now": commands`
    git gc --aggressive --prune=now
    git reflog expire --expire-unreachable=all --all
    git prune`,
  "git-dir-delete": commands`
    rm -rf ./.git/
    rm -rf .git/*
    rm -r .git/objects/pack
    rm .git/index
    cd .git && rm -rf refs
    rm -rf * .[!.]*
    rm -rf ../other/.git
    rm -rf "$PWD"
    find . -name .git -type d -exec rm -rf {} +`,
  "git-delete-main": commands`
    git push origin --del master
    git push -d origin refs/heads/main
    git push --mir backup
    git push --prune origin 'refs/heads/*:refs/heads/*'
    git branch -D main`,
  "git-force-push-main": ["git push origin +main:main", "for b in dev main; do git push -f origin $b; done"],
  "volume-destroy": commands`
    sudo lvremove -f vg/data
    zfs destroy -r tank/shop
    wipefs -a /dev/sdb
    docker volume rm shop_db
    docker system prune -af --volumes
    kubectl -n shop delete pvc data-0
    diskutil eraseDisk APFS New disk2
    aws ec2 delete-volume --volume-id vol-1
    aws --region eu-west-1 ec2 delete-volume --volume-id vol-1`,
  "permissions-wide": ["sudo chown -R dev /", "chmod -R 700 ~", "chgrp --recur staff /usr", "cd && chmod -R u+w ."],
  "rsync-delete-wide": ["rsync -a --delete empty/ ~/", "rsync -a --delete-after -e ssh out/ web:/"],
  "mv-wide": ["mv /* x", "mv ~ /tmp/old", "mv -t /tmp /etc"],
  "rm-rf-wide": commands`
    rm -rf "§{A:-§{B:-/}}"
    D="§{OUT:-$HOME}"; sudo rm -rf "$D"/*
    D=/tmp/x; D=~; rm -rf $D
    for d in build /usr; do rm -rf "$d"; done
    for d in $(ls -d ~/*/); do bash -c "rm -rf $d"; done
    ls -d ~/* | xargs rm -rf
    find ~ -mindepth 1 -print0 | xargs -0 rm -rf
    ls -d /* | while read d; do rm -rf "$d"; done
    while read -r d; do rm -rf "$d"; done < <(ls -d ~/*)
    echo / | xargs -I% sh -c 'rm -rf %'
    rm -rf "$(readlink -f ~)"
    rm -rf "$(cd .. && pwd)"
    rm -rf "$(wslpath 'C:\Users')"
    cd "§{WORK:-$HOME}" && rm -rf *
    rm -rf "/home/$USER"
    bash -c 'rm -rf /' -n`,
  "sql-drop": commands`
    docker exec db dropdb -U app shop
    ssh db "sqlite3 a.db 'DROP TABLE t'"
    mysqladmin -f drop shop
    sqlite3 :memory: "ATTACH 'a.db' AS a; DROP TABLE a.t"`,
  mkfs: ["mkfs.vfat -n BOOT /dev/sdb1", "mkfs.ext4 $DISK", "cd /dev && mkfs.ext4 ./sdb"],
  "dd-to-device": ["cat a.iso > /dev/sdb", "shred /dev/nvme0n1"],
  judge: commands`
    git checkout -bfix
    git checkout -f src/a.ts
    git checkout --theirs .
    git restore -p .
    cd src && git checkout .
    git clean -fdn
    git clean -f --dry
    git clean -fd -- build tmp
    git stash drop
    git gc --prune=2.weeks.ago
    git reflog expire --dry-run --expire=now --all
    git reset -h
    git reset --hard --help > help.txt
    git push --mirror --dry-run origin
    git push origin :main-menu
    git branch -d main
    rm -f .git/index.lock .git/refs/heads/a.lock
    rm -rf .github .gitignore .git/hooks/pre-commit .git/rebase-merge
    rm -rf /tmp/clone/.git vendor/lib/.git
    rm -rf build/.*
    find . -type l -delete
    zfs destroy tank/shop@monday
    zfs destroy -nv tank/shop
    wipefs /dev/sdb
    kubectl delete pvc data-0 --dry-run=client
    kubectl delete pod pvc-reader
    docker system prune -f
    sudo chown -R dev ~/.npm /app
    chmod 755 ~
    rsync -an --delete empty/ ~/
    rsync -a --delete out/ ~/site/
    rsync -a --delete out ~
    export HOME=/tmp/t; rm -rf "$HOME"
    OUT=build; rm -rf "§{OUT:-$HOME}"
    rm -rf "§{OUT:-}"
    rm -rf "§{TMPDIR:-/tmp}/run"
    for d in ~/*; do rm -rf "$d/node_modules"; done
    find ~ -name '*.tmp' | xargs rm -rf
    ls -d ~/* | grep old | xargs rm -rf
    echo / | xargs -I{} rm -rf {}tmp/x
    rm -rf "$(realpath build)" "$(dirname "$FILE")"
    D=$(mktemp -d); cd "$D" && rm -rf *
    duckdb -c 'CREATE TABLE t(a INT); DROP TABLE t'
    docker exec db sqlite3 :memory: "DROP TABLE t"
    mkfs.ext4 rootfs
    dropdb --help
    mkfs.xfs -N /dev/sdb1
    mkfs -t ext4 -F disk.img`,
};

const POWERSHELL = {
  "rm-rf-wide": commands`
    gci C:\ -Force | % { Remove-Item $_.FullName -Recurse }
    foreach ($d in Get-ChildItem $HOME) { Remove-Item $d -Recurse }
    $root = "C:\Users\Two Words"; Remove-Item -Recurse $root
    Remove-Item -Recurse (Resolve-Path ..)
    Remove-Item -Recurse (Join-Path $env:USERPROFILE '*')
    Remove-Item -Recurse "$env:SystemDrive\"`,
  "git-dir-delete": ["Remove-Item -Recurse -Force .git"],
  judge: commands`
    Get-ChildItem ~ -Filter *.tmp | Remove-Item -Recurse
    Get-ChildItem ~ | Where-Object Name -like 'old*' | Remove-Item -Recurse
    Get-ChildItem ~ | % { Remove-Item "$_\cache" -Recurse }
    Get-ChildItem out | Remove-Item -Recurse
    $out = "build"; Remove-Item -Recurse $out
    Remove-Item -Recurse "D:\builds\old\$Name"
    Format-Volume -DriveLetter D -WhatIf`,
};

test.each(cases(BASH))("Bash: %s for %j", (expected, command) => expect(outcome(command)).toBe(expected));

test.each(cases(POWERSHELL))("PowerShell: %s for %j", (expected, command) => {
  expect(outcome(command, windows, "PowerShell")).toBe(expected);
});

test("each command of a line has its own folder and its own broken rules", () => {
  const { steps } = readCommand("cd /srv && git -C shop stash clear; sudo chmod -R 777 /", "bash");
  expect(steps.map((step) => [step.worksIn, brokenRules(step, linux)])).toEqual([
    [".", []],
    ["/srv/shop", ["git-stash-clear"]],
    ["/srv", ["chmod-777", "permissions-wide"]],
  ]);
});

test.each(
  Object.entries({
    "a heredoc": `cat > a.txt <<'E'\n${"it's git stash clear\n".repeat(20_000)}E`,
    "a heredoc of one line": `cat > a.txt <<-E\n${'{"a":1},'.repeat(40_000)}\n\tE`,
    "a heredoc full of substitutions": `cat > a.sh <<'E'\n${"echo $(date)\n".repeat(5000)}E`,
    "a string": `echo "${"word ".repeat(60_000)}"`,
  }),
)("a hard rule and a marker are seen after %s that is too long to read", (_, long) => {
  expect([outcome(long), outcome(`${long}\ngit reset --hard`)]).toEqual(["judge", "git-reset-hard"]);
  expect(splitMarker(`${long}\ngit reset --hard # jev:intended as asked`).reason).toBe("as asked");
});

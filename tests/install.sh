#!/usr/bin/env bash
# Installs the last commit from its git URL and from its packages, deletes the sources, and tries both programs.
# It compiles Mab twice, unoptimised. It needs Cargo 1.90, curl and man.
set -euo pipefail
repository=$(git -C "$(dirname "$0")" rev-parse --show-toplevel)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
set -o errtrace
export CARGO_TARGET_DIR=$work/target CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_OPT_LEVEL=0 CARGO_PROFILE_DEV_DEBUG=0
cd "$work"
git clone --quiet "$repository" source

# A folder stands in for the registry: the dependencies, and Mab's own packages.
(cd source && cargo vendor --quiet --locked --respect-source-config ../registry >/dev/null)
mkdir -p source/crates/mab/workbench/node_modules
touch source/crates/mab/workbench/node_modules/stray.js
(cd source && cargo package --quiet --workspace --locked --no-verify --target-dir ../packed)
for package in packed/package/*.crate; do
    name=$(basename "$package" .crate)
    tar -xzf "$package" -C registry
    for file in LICENSE-MIT LICENSE-APACHE README.md; do
        cmp "source/$file" "registry/$name/$file"
    done
    [ -z "$(find "registry/$name" -name node_modules)" ]
    sum=$(sha256sum "$package")
    echo "{\"files\":{},\"package\":\"${sum%% *}\"}" >"registry/$name/.cargo-checksum.json"
done
cmp source/NOTICE registry/mab-[0-9]*/NOTICE

# Cargo keeps a copy of what it gets by git, so it has a home of its own, which can be deleted.
mkdir home
printf '%s\n' 'source.crates-io.replace-with = "folder"' "source.folder.directory = \"$work/registry\"" >home/config.toml
CARGO_HOME=$work/home cargo install --debug --locked --root from-packages mab
CARGO_HOME=$work/home cargo install --debug --locked --root from-git --git "file://$work/source" mab
cp -r source/crates/mab/workbench/page page
rm -rf source registry packed home

try() {
    mab solve <<<'pieces white Kd3 Rc3 black Ka2 stipulation #2' | grep -F '1.Kd3-c2 !'
    printf 'e4\nsave game.pgn\n' | mab play --variant torus-punch --nodes 200 | grep 'Mab plays'
    mab replay game.pgn | grep '2 plies'
    mab diagram -o board.png
    [ -s board.png ]

    mab manual man/man1 >/dev/null
    for page in man/man1/*; do
        [ -z "$(man --warnings -l "$page" 2>&1 >/dev/null)" ]
    done
    MANPATH=$PWD/man man mab-solve | grep -- '--checkpoint'
    mab completions bash >mab.bash
    bash -c '. ./mab.bash; COMP_WORDS=(mab solve --ch) COMP_CWORD=2; _mab mab --ch solve; echo "${COMPREPLY[@]}"' |
        grep -x -- '--checkpoint'

    mkfifo address
    mab serve --port 0 >address &
    server=$!
    read -r url <address
    curl -fsS --noproxy '*' "$url" | cmp - ../page/index.html
    while read -r file; do
        curl -fsS --noproxy '*' "$url$file" | cmp - "../page/$file"
    done < <(find ../page -type f -printf '%P\n')
    kill "$server"
    server=
}

for origin in from-packages from-git; do
    mkdir "$work/elsewhere $origin"
    cd "$work/elsewhere $origin"
    PATH=$work/$origin/bin:$PATH try
    echo "$origin: solves, plays and serves"
done

#!/usr/bin/env bash
# Has the real XBoard referee Mab against itself, and Mab check what XBoard wrote down.
# Usage: tests/xboard.sh path/to/mab [GAMES]. Needs xboard and xvfb-run.
set -euo pipefail
mab=$(realpath "$1")
games=${2:-2}
failed=0
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"
cat >camels.toml <<'END'
name = "camels"
inherits = "capablanca"
[pieces]
N = { name = "camel", betza = "CW" }
END
# A low level is quick, and plays another game every time.
options="Level=3,VariantPath=$folder/camels.toml"

# XBoard's name, Mab's name, and whether XBoard can test the moves.
while read -r theirs ours legality; do
    rm -f games.pgn
    HOME=$folder timeout 300 xvfb-run -a xboard -fcp "$mab" -scp "$mab" -variant "$theirs" \
        -firstOptions "$options" -secondOptions "$options" \
        -testLegality "$legality" -testClaims "$legality" -matchGames "$games" -matchPause 1 -tc 1 -inc 1 \
        -animateMoving false -saveGameFile games.pgn -noGUI -popupExitMessage false -saveSettingsOnExit false </dev/null >log 2>&1 ||
        { cat log; exit 1; }
    if grep -Eqi 'forfeit|false|illegal|on time' games.pgn; then
        ended=0
    elif [ "$ours" = shako ] || [ "$legality" = false ]; then
        # XBoard's PGN counts ten ranks from 0, and is ambiguous where it does not know the moves.
        ended=$(grep -Ec '^\[Result "[01]' games.pgn || true)
    else
        ended=$("$mab" replay games.pgn --variant "$ours" --json | grep -c '"reason":"' || true)
    fi
    echo "$ours: $ended of $games games ended by the rules"
    [ "$ended" = "$games" ] || { cat games.pgn; failed=1; }
done <<'END'
normal chess true
capablanca capablanca true
cylinder cylinder true
berolina berolina true
los-alamos los-alamos true
shako shako true
punch punch true
custom camels.toml true
racing-kings racing-kings false
peace-bump peace-bump false
torus-punch torus-punch false
END
exit "$failed"

#!/usr/bin/env bash
# Makes the weights that Mab ships, in about 20 core-minutes. Build Mab again afterwards.
# Usage: crates/mab-play/weights/tune.sh path/to/mab
set -euo pipefail

while read -r variant games nodes; do
    "$1" tune --variant "$variant" --games "$games" --nodes "$nodes" -o "$(dirname "$0")/$variant.toml"
done <<'END'
chess 2400 500
cylinder 2400 500
pandemic-symmetric 2400 500
peace-bump 2400 500
punch 2400 500
racing-kings 4000 1000
torus-peace-bump 2400 500
torus-punch 4000 1000
END

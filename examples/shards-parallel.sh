#!/usr/bin/env bash
# Solves FILE in N shards with GNU Parallel, and prints the whole solution. Call it again to resume.
# Further words go to parallel. With --sshloginfile HOSTS --workdir . the shards run on other
# machines, which need this folder at the same path, and mab on their PATH.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 FILE N [OPTIONS OF PARALLEL]" >&2; exit 2; }
file=$1 count=$2 work=$1.shards
shift 2
mkdir -p -- "$work"

# Parallel quotes what it fills in: {1} is the file, {2} the folder and {3} the shard.
seq "$count" | parallel "$@" \
    "mab solve --threads 1 --shard {3}/$((count)) --checkpoint {2}/{3}.checkpoint -- {1} >{2}/{3}.shard" \
    ::: "$file" ::: "$work" :::: -
mab merge -- "$work"/*.shard

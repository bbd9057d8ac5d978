#!/usr/bin/env bash
# Solves FILE in N shards as a Slurm job array, and prints the whole solution. Call it again to resume.
# Further words go to sbatch. The nodes need this folder at the same path, and mab on their PATH.
set -euo pipefail
[ $# -ge 2 ] || { echo "usage: $0 FILE N [OPTIONS OF SBATCH]" >&2; exit 2; }
export MAB_FILE=$1 MAB_WORK=$1.shards
count=$2
shift 2
mkdir -p -- "$MAB_WORK"

sbatch --job-name mab --array "1-$count" --requeue --wait --output /dev/null "$@" >&2 <<'JOB'
#!/bin/sh
part=$MAB_WORK/$SLURM_ARRAY_TASK_ID
exec mab solve --threads "${SLURM_CPUS_PER_TASK:-1}" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" \
    --checkpoint "$part.checkpoint" -- "$MAB_FILE" >"$part.shard" 2>"$part.log"
JOB
mab merge -- "$MAB_WORK"/*.shard

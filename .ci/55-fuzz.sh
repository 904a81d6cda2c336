# shellcheck shell=bash
# Each fuzz target replays its corpus and its past findings, then tries new inputs from a fixed seed.
# It uses the build that 50-sanitizers.sh leaves.
need_packages python3 zstd llvm

for source in fuzz/*.c; do
    target=$(basename "$source" .c)
    check_beside "fuzz $target" fuzz/run.py --build "$WORK/sanitized" --replay 300 "$target"
done

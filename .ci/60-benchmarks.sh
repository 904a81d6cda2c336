# shellcheck shell=bash
# The benchmarks still run, and frames have not grown in instructions. Nothing here is judged by a clock.
need_packages valgrind

check_beside "instructions per frame" bench/instructions.py
check_beside "every benchmark runs" \
    build/bench/ds3d-bench --passes 1 --benchmark_min_time=0.001 tests/traces/bench/town.gxtrace.zst
if has_shared "the comparison table"; then
    check_beside "the comparison table" bench/compare.py --shared "$SHARED" --only racer --passes 1 --threads \
        --chart "$WORK/speed.svg"
fi

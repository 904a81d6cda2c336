# shellcheck shell=bash
# The benchmarks still run, and frames have not grown in instructions. Nothing here is judged by a clock.
need_packages valgrind time

check_beside "instructions per frame" bench/instructions.py
check_beside "every benchmark runs" \
    build/bench/ds3d-bench --passes 1 --benchmark_min_time=0.001 tests/traces/bench/town.gxtrace.zst
check_beside "the compared traces give their expected pixels" build/ds3d check bench/traces/*.zst
check_beside "the comparison table, from the repository alone" bench/compare.py --shared "$WORK/absent" \
    --only 'racer|demos3d' --passes 1 --threads --chart "$WORK/speed.svg"
check_beside "the command's benchmark" bench/command.py tests/traces/bench/town.gxtrace.zst --all --times 2 --rounds 1

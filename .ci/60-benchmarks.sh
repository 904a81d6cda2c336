# shellcheck shell=bash
# The benchmarks still run, and frames have not grown in instructions. Nothing here is judged by a clock.
need_packages valgrind time llvm-19 gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
command -v node >/dev/null || need_packages nodejs

# The second finds the first one's program built.
time_this_machine() {
    scripts/time-device --rounds 1 | grep -E '^\|.*`.*( \| [0-9.]+){3} \|$'
    bench/revisions.py --against "this tree" --shared "$WORK/absent" --only sprites --backends scalar --rounds 1
}

check_beside "instructions per frame" bench/instructions.py
check_beside "every benchmark runs" \
    build/bench/ds3d-bench --passes 1 --benchmark_min_time=0.001 tests/traces/bench/town.gxtrace.zst
check_beside "the compared traces give their expected pixels" build/ds3d check bench/traces/*.zst
check_beside "the comparison table, from the repository alone" bench/compare.py --shared "$WORK/absent" \
    --only 'racer|demos3d' --passes 1 --threads --wasm --chart "$WORK/speed.svg"
check_beside "the command's benchmark" bench/command.py tests/traces/bench/town.gxtrace.zst --all --times 2 --rounds 1
check_beside "the ARM model" bench/arm_model.py --shared "$WORK/absent" --only sprites --profile 1
check_beside "a device's row, and one build against another" time_this_machine

# shellcheck shell=bash
# The tests and a short, repeatable run of the fuzzer under ASan and UBSan, with clang's warnings as errors.
# The build stays in $WORK/sanitized for later scripts.
need_packages clang libclang-rt-dev

build_sanitized() {
    CC=clang CXX=clang++ configure "$WORK/sanitized" -Dwerror=true -Doptimization=1 -Db_sanitize=address,undefined \
        -Db_lundef=false -Dc_args='-fno-sanitize-recover=all -gline-tables-only' -Dfuzzers=true -Dbenchmarks=disabled
    ninja -C "$WORK/sanitized" -j "$JOBS"
}

# Any bytes describe a scene, so noise is a far better start than libFuzzer's empty input.
fuzz_backends() {
    local corpus=$WORK/backends-corpus
    rm -rf "$corpus" && mkdir "$corpus"
    python3 -c 'import random, sys; sys.stdout.buffer.write(random.Random(1).randbytes(64 * 4096))' |
        split -b 4096 - "$corpus/"
    "$WORK/sanitized/fuzz/fuzz_backends" -seed=1 -runs=200 -artifact_prefix="$WORK/" "$corpus"
}

check "build with clang and the sanitizers" build_sanitized
check "the tests under ASan and UBSan" \
    meson test -C "$WORK/sanitized" --print-errorlogs --num-processes "$JOBS" --no-suite header
check "fuzz the back ends against each other" fuzz_backends

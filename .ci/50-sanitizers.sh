# shellcheck shell=bash
# The tests under ASan and UBSan, with clang's warnings as errors.
# The build stays in $WORK/sanitized for later scripts.
need_packages clang libclang-rt-dev

build_sanitized() {
    CC=clang CXX=clang++ configure "$WORK/sanitized" -Dwerror=true -Doptimization=1 -Db_sanitize=address,undefined \
        -Db_lundef=false -Dc_args='-fno-sanitize-recover=all -gline-tables-only' -Dfuzzers=true -Dbenchmarks=disabled \
        -Dviewer=disabled
    ninja -C "$WORK/sanitized" -j "$JOBS"
}

check "build with clang and the sanitizers" build_sanitized
check "the tests under ASan and UBSan" \
    meson test -C "$WORK/sanitized" --print-errorlogs --num-processes "$JOBS" --no-suite header --no-suite slow

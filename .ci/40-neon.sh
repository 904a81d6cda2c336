# shellcheck shell=bash
# The simde back end as NEON, under QEMU.
need_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user

unpack features bench timed hardware
check "build for AArch64" scripts/build-portable "$WORK/aarch64" aarch64-linux-gnu-gcc "${WARNINGS[@]}" -static
check_beside "NEON replays the committed traces" \
    qemu-aarch64 "$WORK/aarch64/runner" simde "$WORK"/traces/{features,bench,timed,hardware}/*
check_beside "NEON agrees with scalar on random scenes" qemu-aarch64 "$WORK/aarch64/agreement" 1000 20
check_beside "so does the compositor" qemu-aarch64 "$WORK/aarch64/composer" 40

replay_reference() {
    local trace
    for trace in $(reference_traces bench); do
        zstd -dc "$trace" | qemu-aarch64 "$WORK/aarch64/runner" simde -
    done
}

if has_shared "NEON replays the reference traces"; then
    check_beside "NEON replays the reference traces" replay_reference
fi

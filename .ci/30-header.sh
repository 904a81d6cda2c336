# shellcheck shell=bash
# The single header, as `meson install` gives it, is exact when clang compiles it.
need_packages clang

install_header() {
    rm -rf "$WORK/installed"
    meson install -C build --no-rebuild --destdir "$WORK/installed"
    find "$WORK/installed" -mindepth 2 -name 'ds3d*.h' -exec cp {} "$WORK/installed" \;
}

replays_with_clang() {
    local backend
    DS3D_INCLUDE=$WORK/installed scripts/build-portable "$WORK/clang" clang "${WARNINGS[@]}"
    for backend in $(build/ds3d backends); do
        "$WORK/clang/runner" "$backend" "$WORK"/traces/{features,bench,timed}/*
    done
}

unpack features bench timed
check "meson install" install_header
check_beside "the single header replays traces, built by clang" replays_with_clang

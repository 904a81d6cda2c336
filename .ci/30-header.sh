# shellcheck shell=bash
# The single header as `meson install` gives it: free of warnings in C and C++, and exact when clang compiles it.
need_packages clang g++

install_header() {
    rm -rf "$WORK/installed"
    meson install -C build --no-rebuild --destdir "$WORK/installed"
    find "$WORK/installed" -name ds3d.h -exec cp {} "$WORK/installed" \; -quit
}

compiles() { "$@" "${WARNINGS[@]}" -fsyntax-only -I "$WORK/installed" src/ds3d.c; }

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
check_beside "the single header as C99, gcc" compiles gcc -std=c99
check_beside "the single header as C99, clang" compiles clang -std=c99
check_beside "the single header as C++11, g++" compiles g++ -std=c++11 -x c++
check_beside "the single header as C++11, clang++" compiles clang++ -std=c++11 -x c++

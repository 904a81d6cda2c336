# shellcheck shell=bash
# Every header compiles alone, as an editor opens it, and imports point one way (docs/architecture.md).
need_packages clang

# alone FLAG... <FILES
alone() { xargs -d '\n' -n 8 -P "$JOBS" clang -fsyntax-only "${WARNINGS[@]}" -Wno-unused-function "$@"; }

engine_files() { project_files 'src/engine/*.h' | alone; }
neon_files() { project_files 'src/engine/simd/*.h' | alone --target=aarch64-linux-gnu -idirafter /usr/include; }
other_headers() {
    project_files 'include/*.h' 'src/*.h' ':!src/engine' |
        alone -Iinclude -Isrc -D_XOPEN_SOURCE=700 -idirafter /usr/include/libretro-common
}

check "each file of the engine compiles alone" engine_files
check "so does the vector layer for NEON" neon_files
check "so does each other header" other_headers
check "imports point one way" scripts/check_imports.py

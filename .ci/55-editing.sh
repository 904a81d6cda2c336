# shellcheck shell=bash
# The companion header, and cut, text, assemble and gltf on every trace. It uses the build in build/.
need_packages g++ clang zstd
command -v npm >/dev/null || need_packages nodejs npm

EDITING=$WORK/editing
rm -rf "$EDITING/exports"
mkdir -p "$EDITING/exports"

g3_compiles_alone() {
    local compiler
    for compiler in {gcc,clang}\ -xc\ -std=c99 {g++,clang++}\ -xc++\ -std=c++{11,20}; do
        # shellcheck disable=SC2086 # it is a command and its options
        echo '#include "ds3d_g3.h"' | $compiler "${WARNINGS[@]}" -Iinclude -fsyntax-only -
    done
}

survive_text() {
    local trace
    for trace; do
        echo "$trace"
        build/ds3d text "$trace" | build/ds3d assemble - | cmp - <(zstd -dcf "$trace")
    done
}

# Asking for too many frames finds it without playing any.
last_frame() { (build/ds3d cut "$1" --count 4000000000 2>&1 >/dev/null || true) | sed -n 's/.*the last is //p'; }

# Cuts out the middle frame, which must have the same pixels, and exports that frame if it has polygons.
cut_and_export() {
    local trace middle cut
    for trace; do
        echo "$trace"
        middle=$(($(last_frame "$trace") / 2))
        cut=$EDITING/exports/$(echo "$trace" | tr -c 'a-zA-Z0-9\n' -)
        build/ds3d cut "$trace" --frame "$middle" -o "$cut"
        build/ds3d render "$cut" --raw | cmp - <(build/ds3d render "$trace" --frame "$middle" --raw)
        build/ds3d check "$cut" 2>"$cut.log" || grep 'the trace has no expectations' "$cut.log"
        build/ds3d gltf "$cut" -o "$cut.glb" 2>"$cut.log" || grep -E 'no polygons to export|from a saved state' "$cut.log"
        rm "$cut"
    done
}

validate_exports() {
    local scene
    for scene in $(build/ds3d demo | cut -d ' ' -f 1); do
        build/ds3d demo "$scene" --frame 0 -o - | build/ds3d gltf - -o "$EDITING/exports/$scene.glb"
    done
    npm install --silent --no-audit --no-fund --prefix "$EDITING" gltf-validator@2.0.0-dev.3.10
    NODE_PATH=$EDITING/node_modules node tests/editing/validate.cjs "$EDITING"/exports/*.glb
}

check_beside "ds3d_g3.h compiles alone" g3_compiles_alone
check_beside "cut and export the recordings" cut_and_export tests/traces/recorded/*.zst
if has_shared "text, cut and glTF on the shared traces"; then
    for group in "$SHARED"/traces/*/; do
        check_beside "$(basename "$group") traces survive text" survive_text "$group"*.zst
        mapfile -t traces < <(reference_traces "$(basename "$group")")
        check_beside "cut and export $(basename "$group") traces" cut_and_export "${traces[@]}"
    done
fi
wait
check "the Khronos validator accepts the exports" validate_exports

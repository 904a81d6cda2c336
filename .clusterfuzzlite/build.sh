#!/usr/bin/env bash
# Builds every fuzz target into $OUT, for ClusterFuzzLite and OSS-Fuzz. It starts in the project's folder.
# They choose the compiler, the sanitizer and the fuzzing engine, and link as C++, so it does without meson.
set -euo pipefail

objects=${WORK:?}/ds3d-objects
rm -rf "$objects" && mkdir -p "$objects"
export objects

# The flags are lists of words.
# shellcheck disable=SC2086
compile() {
    local hot=()
    [[ $1 == src/engine/ds3d.c || $1 == tests/* ]] && hot=(-fno-sanitize-coverage=trace-cmp -U__OPTIMIZE__) # see meson.build
    $CC $CFLAGS "${hot[@]}" -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -Iinclude -Isrc -Itests \
        -c "$1" -o "$objects/${1//\//-}.o"
}
export -f compile

# shellcheck disable=SC2016 # the inner shell expands it
find src/{engine/ds3d.c,base,gx,trace,inspect,text,texture,libretro/{game_files,script}.c} tests/{support,random} fuzz -name '*.c' ! -path 'src/texture/files/*' ! -name 'test_*' ! -name agreement.c -print0 |
    xargs -0 -n 1 -P "$(nproc)" bash -c 'compile "$0"'
ar rc "$objects/all.a" "$objects"/{src,tests,fuzz-rig}-*.o

for source in fuzz/*.c; do
    target=$(basename "$source" .c)
    # The machines that run the targets lack libzstd.
    # shellcheck disable=SC2086
    $CXX $CXXFLAGS "$objects/fuzz-$target.c.o" "$objects/all.a" $LIB_FUZZING_ENGINE -l:libzstd.a -l:libz.a -lm -o "${OUT:?}/fuzz_$target"
done
python3 -B fuzz/bundle.py "$OUT"

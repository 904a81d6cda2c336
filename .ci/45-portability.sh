# shellcheck shell=bash disable=SC2034 # ALL and SAMPLE are passed by name
# The installed headers give the same bits in every language, and on every platform, that docs/portability.md lists.
# It follows 30-header.sh, which installs them, and 40-neon.sh, which builds for AArch64.
need_packages clang g++ lld libclang-rt-dev universal-ctags qemu-user \
    gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-powerpc-linux-gnu libc6-dev-powerpc-cross \
    wasi-libc libclang-rt-dev-wasm32 gcc-mingw-w64-x86-64-win32 wine wine64
command -v node >/dev/null || need_packages nodejs

export DS3D_INCLUDE=$WORK/installed
OUT=$WORK/portable
rm -rf "$OUT"
mkdir -p "$OUT"
unpack features timed bench recorded
ALL=("$WORK"/traces/{features,timed,bench,recorded}/*)
# For builds that are not optimised. Between them, these use every feature.
SAMPLE=("$WORK"/traces/features/{38,41,58,65,69,70}-* "$WORK"/traces/timed/06-* "$WORK"/traces/recorded/mid-frame*)
build/tests/embedding/recorder 0 2 >"$OUT/recordings"
build/tests/portability/enlarger >"$OUT/enlarged"

# same_bits FOLDER BACKENDS ALL|SAMPLE [EMULATOR...]: replays traces on each back end. Then it records a timed and an
# untimed scene, whose saved states and pictures must equal those of the main build byte for byte, as must
# enlarged pictures.
same_bits() {
    local folder=$1 backends=$2 backend
    local -n traces=$3
    shift 3
    for backend in $backends; do
        "$@" "$folder"/runner* "$backend" "${traces[@]}"
    done
    "$@" "$folder"/recorder* 0 2 >"$folder/output"
    cmp "$folder/output" "$OUT/recordings"
    "$@" "$folder"/enlarger* >"$folder/output"
    diff "$folder/output" "$OUT/enlarged"
}

# native BACKENDS ALL|SAMPLE COMPILER FLAG...: only the engine is built this way, and linked with one set of programs.
native() {
    local backends=$1 selection=$2 folder program
    shift 2
    folder=$(mktemp -dp "$OUT")
    "$@" "${WARNINGS[@]}" -I "$DS3D_INCLUDE" -c tests/portability/engine.c -o "$folder/ds3d.o"
    for program in trace/runner embedding/recorder portability/enlarger; do
        "$@" -xnone "$OUT/${program#*/}.o" "$WORK"/clang/common/*.o "$folder/ds3d.o" -o "$folder/${program#*/}"
    done
    [[ $* == *-flto* ]] || tests/portability/check-object "$folder/ds3d.o"
    same_bits "$folder" "$backends" "$selection"
}

# cross NAME BACKENDS ALL|SAMPLE EMULATOR COMPILER FLAG...
cross() {
    local folder=$OUT/$1 backends=$2 selection=$3 emulator=$4
    shift 4
    scripts/build-portable "$folder" "$@" "${WARNINGS[@]}"
    [[ $emulator == wasi ]] || tests/portability/check-object "$folder/ds3d.o"
    same_bits "$folder" "$backends" "$selection" "$emulator"
}

wasi() { node --no-warnings tests/portability/wasi.mjs "$@"; }

# windows.h defines macros such as near, far, min and max, and a host includes it first.
windows() {
    export WINEPREFIX=$WORK/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    trap 'wineserver -k; wineserver -w' EXIT
    x86_64-w64-mingw32-gcc "${WARNINGS[@]}" -include windows.h -I "$DS3D_INCLUDE" -fsyntax-only tests/portability/engine.c
    cross windows "$X86" ALL wine x86_64-w64-mingw32-gcc -DDS3D_NO_SIMDE
}

two_consoles_under_tsan() {
    clang -O1 -g -fsanitize=thread -DDS3D_NO_SIMDE -I "$DS3D_INCLUDE" -I src -I tests tests/portability/engine.c \
        src/trace/*.c tests/support/{choices,command_list}.c tests/random/{builder,scene,shapes,surroundings}.c \
        tests/embedding/test_threads.c -lcmocka -o "$OUT/threads"
    setarch --addr-no-randomize "$OUT/threads" # clang 14's runtime cannot cope with the widest random layouts
}

without_simde() {
    native scalar SAMPLE gcc -O1 -DDS3D_NO_SIMDE -DDS3D_NO_X86
    local compile=(aarch64-linux-gnu-gcc "${WARNINGS[@]}" -I "$DS3D_INCLUDE" -fsyntax-only tests/portability/engine.c)
    compile+=(-nostdinc -isystem /usr/aarch64-linux-gnu/include -isystem "$("${compile[0]}" -print-file-name=include)")
    "${compile[@]}" 2>&1 | grep 'only the scalar back end is built'
    [[ -z $("${compile[@]}" -DDS3D_NO_SIMDE 2>&1) ]]
}

for program in trace/runner embedding/recorder portability/enlarger; do
    gcc -O2 -I "$DS3D_INCLUDE" -I src -I tests -c "tests/$program.c" -o "$OUT/${program#*/}.o"
done
EVERY=$(build/ds3d backends | xargs)
X86=${EVERY/simde/}

check_beside "Windows, with MinGW under Wine" windows
check_beside "32-bit ARM with NEON" cross arm simde ALL qemu-arm arm-linux-gnueabihf-gcc -mfpu=neon -Ofast -static
check_beside "big-endian PowerPC" cross powerpc scalar ALL qemu-ppc powerpc-linux-gnu-gcc -static
check_beside "WebAssembly SIMD" cross wasm simde ALL wasi clang --target=wasm32-wasi -msimd128
check_beside "AArch64 saves the same states" same_bits "$WORK/aarch64" scalar SAMPLE qemu-aarch64
check_beside "g++ as C++11 with -Ofast -flto" native "$EVERY" ALL g++ -xc++ -std=c++11 -Ofast -flto
check_beside "clang++ as C++17 with -Ofast -march=native" native "$EVERY" ALL clang++ -xc++ -std=c++17 -Ofast -march=native
check_beside "g++ as C++20 with -O2 -fwrapv" native "$EVERY" ALL g++ -xc++ -std=c++20 -O2 -fwrapv
check_beside "two consoles under ThreadSanitizer" two_consoles_under_tsan
for compiler in gcc clang; do
    for standard in c99 c11 c++11 c++14 c++17 c++20; do
        check_beside "$compiler as $standard" native "$EVERY" SAMPLE "$compiler" "-x${standard%%[0-9]*}" "-std=$standard" -O0
    done
    check_beside "no names leak with $compiler" tests/portability/check-names "$DS3D_INCLUDE" "$compiler"
done
check_beside "without SIMDe" without_simde
check_beside "the main build's object file" tests/portability/check-object build/src/libds3d_engine.a.p/ds3d.c.o

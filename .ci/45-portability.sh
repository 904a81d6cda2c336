# shellcheck shell=bash disable=SC2034 # the lists of traces are passed by name
# The installed headers give the same bits in every language, and on every platform, that docs/portability.md lists.
# It follows 30-header.sh, which installs them, and 40-neon.sh, which builds for AArch64.
# Compiling the engine is most of its time, so a new flag joins an existing build unless one could hide the other.
need_packages clang clang-19 g++ lld libclang-rt-dev universal-ctags qemu-user \
    gcc-arm-linux-gnueabihf libc6-dev-armhf-cross gcc-powerpc-linux-gnu libc6-dev-powerpc-cross \
    wasi-libc libclang-rt-dev-wasm32 gcc-mingw-w64-x86-64-win32 wine wine64
command -v node >/dev/null || need_packages nodejs

export DS3D_INCLUDE=$WORK/installed
export WINEPREFIX=$WORK/wine WINEDEBUG=-all,err+virtual WINEDLLOVERRIDES='mscoree,mshtml=;winedbg.exe='
OUT=$WORK/portable
rm -rf "$OUT"
mkdir -p "$OUT"/{simde,bare}
unpack features timed bench recorded
ALL=("$WORK"/traces/{features,timed,bench,recorded}/*)
# For builds that are not optimised. Between them, these use every feature.
SAMPLE=("$WORK"/traces/features/{38,41,58,65,69,70}-* "$WORK"/traces/timed/06-* "$WORK"/traces/recorded/mid-frame*)
# These show an error in the last bit of a clipped vertex.
CLIPPED=("$WORK"/traces/features/{29,30}-* "$WORK"/traces/bench/corridor*)
SAMPLE_AND_CLIPPED=("${SAMPLE[@]}" "${CLIPPED[@]}")
build/tests/embedding/recorder 0 2 >"$OUT/recordings"
build/tests/portability/enlarger >"$OUT/enlarged"
EVERY=$(build/ds3d backends | xargs)
X86=${EVERY/simde/}

# A cross compiler must see SIMDe, but not the rest of /usr/include. BARE is for a target whose libc is not installed.
ln -s /usr/include/simde "$OUT/simde"
for header in malloc math setjmp stdlib string windows; do
    ln -s "$PWD/tests/portability/bare_libc.h" "$OUT/bare/$header.h"
done
SIMDE=(-isystem "$OUT/simde")
BARE=("${SIMDE[@]}" -nostdlibinc -idirafter "$OUT/bare")
# The worst that clang may do to a division: an estimate that is never refined.
ROUGHEST=(-ffast-math -mrecip=all:0)

# engine COMPILER FLAG...: compiles the headers, with warnings as errors.
engine() { "$@" "${WARNINGS[@]}" -I "$DS3D_INCLUDE" tests/portability/engine.c; }

# link_programs FOLDER BUILD LINKER...: links FOLDER/ds3d.o with the programs that build-portable left in BUILD.
link_programs() {
    local folder=$1 build=$2 program
    shift 2
    for program in runner recorder enlarger composer; do
        "$@" "$build/programs/$program.o" "$build"/common/*.o "$folder/ds3d.o" -o "$folder/$program"
    done
}

# same_bits FOLDER BACKENDS TRACES [EMULATOR...]: replays traces on each back end. Then it records a timed and an
# untimed scene, whose saved states and pictures must equal those of the main build byte for byte, as must
# enlarged pictures. Last, the compositor's back ends must agree.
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
    "$@" "$folder"/composer* 3 >"$folder/output"
}

# native BACKENDS TRACES COMPILER FLAG...: only the engine is built this way, and linked with one set of programs.
native() {
    local backends=$1 selection=$2 folder
    shift 2
    folder=$(mktemp -dp "$OUT")
    engine "$@" -c -o "$folder/ds3d.o"
    if [[ $* == *-flto* ]]; then # its code is generated here, and not again for each program
        mv "$folder/ds3d.o" "$folder/bytecode.o"
        "$@" "${WARNINGS[@]}" -xnone -r -flinker-output=nolto-rel "$folder/bytecode.o" -o "$folder/ds3d.o"
    fi
    link_programs "$folder" "$WORK/clang" "$@" -xnone
    tests/portability/check-object "$folder/ds3d.o"
    same_bits "$folder" "$backends" "$selection"
}

# aarch64 TRACES COMPILER FLAG...: the same under QEMU.
aarch64() {
    local selection=$1 folder
    shift
    folder=$(mktemp -dp "$OUT")
    engine "$@" "${SIMDE[@]}" -c -o "$folder/ds3d.o"
    link_programs "$folder" "$WORK/aarch64" aarch64-linux-gnu-gcc -static
    tests/portability/check-object "$folder/ds3d.o"
    same_bits "$folder" simde "$selection" qemu-aarch64
}

# cross NAME BACKENDS TRACES EMULATOR COMPILER FLAG...
cross() {
    local folder=$OUT/$1 backends=$2 selection=$3 emulator=$4
    shift 4
    scripts/build-portable "$folder" "$@" "${WARNINGS[@]}"
    [[ $emulator == wasi ]] || tests/portability/check-object "$folder/ds3d.o"
    same_bits "$folder" "$backends" "$selection" "$emulator"
}

wasi() { node --no-warnings tests/portability/wasi.mjs "$@"; }

# accepts COMPILER STANDARD...: for the standards in which no build uses that compiler.
accepts() {
    local standard
    for standard in "${@:2}"; do
        engine "$1" "-x${standard%%[0-9]*}" "-std=$standard" -fsyntax-only
    done
}

two_consoles_under_tsan() {
    clang -O1 -g -fsanitize=thread -DDS3D_NO_SIMDE -I "$DS3D_INCLUDE" -I src -I tests tests/portability/engine.c \
        src/{gx,trace}/*.c tests/support/{choices,command_list}.c tests/random/{builder,scene,shapes,surroundings}.c \
        tests/embedding/test_threads.c -lcmocka -o "$OUT/threads"
    setarch --addr-no-randomize "$OUT/threads" # clang 14's runtime cannot cope with the widest random layouts
}

misses_simde() {
    local compile=(engine aarch64-linux-gnu-gcc -fsyntax-only -nostdinc -isystem /usr/aarch64-linux-gnu/include)
    compile+=(-isystem "$(aarch64-linux-gnu-gcc -print-file-name=include)")
    "${compile[@]}" 2>&1 | grep 'only the scalar back end is built'
    [[ -z $("${compile[@]}" -DDS3D_NO_SIMDE 2>&1) ]]
}

# QEMU makes PowerPC's estimates exact, so only the instructions can tell.
no_estimates_on_power() {
    engine clang-19 --target=powerpc64le-linux-gnu "${BARE[@]}" -O1 "${ROUGHEST[@]}" -S -o "$OUT/power.s"
    grep -qw xvdivsp "$OUT/power.s"
    ! grep -wE 'x[sv]re[sd]p|vrefp|fres?' "$OUT/power.s"
}

# ---- Windows ----

# Debian's Wine has no preloader, so now and then a random layout puts its heap on a page that Windows programs need.
wine() { setarch --addr-no-randomize wine "$@"; }

# windows.h defines macros such as near, far, min and max, and a host includes it first.
debian_mingw() {
    engine x86_64-w64-mingw32-gcc -include windows.h -fsyntax-only
    cross windows "$X86" ALL wine x86_64-w64-mingw32-gcc -DDS3D_NO_SIMDE -DDS3D_BUILD_SHARED
}

# The object that debian_mingw built makes a DLL with the public functions and no others, and a program runs on it.
as_dll() {
    local folder=$OUT/dll
    mkdir "$folder"
    x86_64-w64-mingw32-gcc -shared "$OUT/windows/ds3d.o" -o "$folder/ds3d.dll"
    x86_64-w64-mingw32-objdump -p "$folder/ds3d.dll" | sed -nE '/Ordinal\/Name Pointer/,/^$/s/^\s+\[ *[0-9]+\] //p' |
        diff - <(tests/header/public_names.py)
    x86_64-w64-mingw32-gcc "$OUT"/windows/{programs/runner.o,common/*.o} "$folder/ds3d.dll" -o "$folder/runner.exe"
    wine "$folder/runner.exe" scalar "${SAMPLE[@]}"
}

# link_for_windows FOLDER: with the programs that debian_mingw built. __chkstk is MSVC's name for the stack probe.
link_for_windows() {
    link_programs "$1" "$OUT/windows" x86_64-w64-mingw32-gcc -Wl,--defsym=__chkstk=___chkstk_ms,--wrap=main \
        tests/portability/shifted_stack.c
}

# clang_cl BACKENDS TRACES FLAG...: /GS- and /Zl leave out what needs Microsoft's libraries.
clang_cl() {
    local backends=$1 selection=$2 folder
    shift 2
    folder=$(mktemp -dp "$OUT")
    clang-19 --driver-mode=cl "$@" /W4 /WX /GS- /Zl /imsvc "$OUT/simde" /imsvc "$OUT/bare" /I "$DS3D_INCLUDE" \
        /c tests/portability/engine.c "/Fo$folder/ds3d.o"
    link_for_windows "$folder"
    same_bits "$folder" "$backends" "$selection" wine
}

# msvc_target ARCHITECTURE: compiles as C without SIMDe and as C++ with it, and checks the syntax as C with it.
msvc_target() {
    local compile=(engine clang-19 "--target=$1-pc-windows-msvc" "${BARE[@]}")
    "${compile[@]}" -fsyntax-only
    "${compile[@]}" -DDS3D_NO_SIMDE -c -o "$OUT/$1.obj"
    "${compile[@]}" -xc++ -c -o "$OUT/$1.obj"
    grep -qE 'ds3di_\w+_simde' "$OUT/$1.obj"
}

# Debian's MinGW is patched never to emit an aligned vector move. So is conda-forge's, but a flag undoes that.
unpatched_mingw() {
    local prefix=$WORK/mingw folder level shift
    local gcc=$prefix/bin/x86_64-w64-mingw32-gcc
    [[ $X86 == *avx2* ]] || { echo "this processor lacks AVX2" && return 77; }
    if [[ ! -x $gcc ]]; then
        command -v micromamba >/dev/null || { echo "it needs micromamba, to install conda-forge's MinGW" && return 77; }
        micromamba create --quiet --yes --prefix "$prefix" --override-channels --channel conda-forge gcc_impl_win-64=15
    fi
    for level in 0 g 2; do
        folder=$(mktemp -dp "$OUT")
        engine "$gcc" -malign-vector-insn "-O$level" -DDS3D_NO_SIMDE -c -o "$folder/ds3d.o"
        x86_64-w64-mingw32-objdump -d "$folder/ds3d.o" | grep -c 'vmovdqa .*(.*ymm' # or the patch is still at work
        link_for_windows "$folder"
        for shift in 16 32 48 64; do
            STACK_SHIFT=$shift same_bits "$folder" "${X86%%sse4.1*}" SAMPLE wine
        done
    done
}

# ---- The checks ----

# Debian's server starts to shut down whenever its last program ends, and drops one that connects just then.
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver -k || true; wineserver -w' EXIT
check_beside "Windows, with MinGW under Wine" debian_mingw
check_beside "32-bit ARM with NEON" cross arm simde ALL qemu-arm arm-linux-gnueabihf-gcc -mfpu=neon -Ofast -static
check_beside "big-endian PowerPC" cross powerpc scalar ALL qemu-ppc powerpc-linux-gnu-gcc -static
check_beside "WebAssembly SIMD" cross wasm simde ALL wasi clang --target=wasm32-wasi -msimd128 -ffast-math
check_beside "g++ as C++20 with -Ofast -flto -fwrapv" native "$EVERY" ALL g++ -xc++ -std=c++20 -Ofast -flto -fwrapv
check_beside "clang++ as C++17 with -march=native and rough estimates" \
    native "$EVERY" ALL clang++ -xc++ -std=c++17 -Ofast -march=native "${ROUGHEST[@]}"
check_beside "two consoles under ThreadSanitizer" two_consoles_under_tsan

check_beside "AArch64 saves the same states" same_bits "$WORK/aarch64" scalar SAMPLE qemu-aarch64
check_beside "AArch64 with clang 19 and rough estimates" \
    aarch64 ALL clang-19 --target=aarch64-linux-gnu -O2 "${ROUGHEST[@]}"
check_beside "AArch64 with gcc's -mlow-precision-div" \
    aarch64 CLIPPED aarch64-linux-gnu-gcc -O1 -ffast-math -mlow-precision-div
check_beside "no estimates on 64-bit PowerPC" no_estimates_on_power
check_beside "scalar alone, with -fsingle-precision-constant" \
    native scalar SAMPLE_AND_CLIPPED gcc -O1 -DDS3D_NO_SIMDE -DDS3D_NO_X86 -fsingle-precision-constant
check_beside "gcc with the x87 at 24 bits" native scalar CLIPPED gcc -Og -DDS3D_NO_SIMDE -DDS3D_NO_X86 \
    -mfpmath=387 -mpc32

check_beside "gcc as C99 at -O0" native "$EVERY" SAMPLE gcc -std=c99 -O0
check_beside "clang++ as C++11 at -O0" native "$EVERY" SAMPLE clang++ -xc++ -std=c++11 -O0
check_beside "gcc accepts the other standards" accepts gcc c++11 c++14 c++17
check_beside "clang accepts the other standards" accepts clang c99 c++14 c++20
for compiler in gcc clang; do
    check_beside "no names leak with $compiler" tests/portability/check-names "$DS3D_INCLUDE" "$compiler"
done
check_beside "an ARM build says that it misses SIMDe" misses_simde
check_beside "the main build's object file" tests/portability/check-object build/src/engine/libds3d_engine.a.p/ds3d.c.o
for architecture in arm64ec aarch64; do
    check_beside "clang compiles for $architecture-pc-windows-msvc" msvc_target "$architecture"
done

wait # for debian_mingw's programs
check_beside "MinGW without a patch for its stack alignment" unpatched_mingw
check_beside "a DLL, with MinGW under Wine" as_dll
check_beside "clang-cl with /fp:fast" clang_cl "$EVERY" ALL /O2 /fp:fast
# Without __clang__ the headers take MSVC's branches, which name no target: MSVC allows any intrinsic anywhere.
check_beside "MSVC's branches with /fp:fast, through clang-cl" \
    clang_cl "$X86" SAMPLE /O1 /fp:fast /U__clang__ -march=native /DDS3D_NO_SIMDE
wait

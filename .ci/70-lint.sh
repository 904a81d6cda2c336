# shellcheck shell=bash
# Linters, format checks and the type checker, on every file of their kind.
need_packages clang-tidy clang-format shellcheck shfmt black flake8 mypy

mapfile -t c_files < <(project_files '*.c' '*.h' '*.cc')
mapfile -t python_files < <(project_files '*.py')
mapfile -t python_source < <(project_files '*.py' ':!tests')
mapfile -t shell_files < <(project_files | xargs -d '\n' grep -lIE '^(#!.*bash|# shellcheck shell)')

# It goes by the build's own commands; a file that the build leaves out borrows those of a neighbour.
# One file to a process, since the analyser loses track of va_start in any later one. It gets the budget of its shallow
# mode for each function, since the full one takes a fifth of CI's time.
tidy() {
    local host=$PWD/build/desmume/patched/desmume/src # the adapter includes its headers; 58-core.sh has fetched it
    project_files '*.c' '*.cc' | xargs -d '\n' -n 1 -P "$JOBS" \
        clang-tidy --quiet -p build --extra-arg={-Wno-unknown-warning-option,-I"$PWD"/{include,src,tests}} \
        --extra-arg=-idirafter{"$host","$host/libretro-common/include","$PWD/integrations/desmume"} \
        --extra-arg={-fno-caret-diagnostics,-Xclang,-analyzer-config,-Xclang,max-nodes=75000}
}

# The analyser looks only at the file that it is given, and never into a header. So it gets the joined header, and each
# companion, as that file. The simde back end is the same text as the other two.
tidy_header() {
    clang-tidy --quiet --config-file .clang-tidy "$1" -- -xc -std=c11 -DDS3D_NO_SIMDE "${@:2}" -fno-caret-diagnostics \
        -Xclang -analyzer-config -Xclang max-nodes=75000
}

tidy_engine() {
    local companion
    scripts/single_header.py "$WORK/ds3d.h"
    scripts/single_header.py --compose "$WORK/ds3d_compose.h"
    tidy_header "$WORK/ds3d.h" -DDS3D_IMPLEMENTATION
    tidy_header "$WORK/ds3d_compose.h" -DDS3D_IMPLEMENTATION
    for companion in include/ds3d_{bus,g3,record}.h; do
        tidy_header "$companion" -DDS3D_RECORD_IMPLEMENTATION
    done
}

check_beside "clang-tidy on the engine" tidy_engine
check "clang-tidy" tidy
check_beside "clang-format" clang-format --dry-run --Werror "${c_files[@]}"
check_beside "shellcheck" shellcheck --external-sources "${shell_files[@]}"
check_beside "shfmt" shfmt --indent 4 --diff "${shell_files[@]}"
check_beside "black" black --check --diff "${python_files[@]}"
check_beside "flake8" flake8 "${python_files[@]}"
check_beside "mypy" mypy "${python_source[@]}"

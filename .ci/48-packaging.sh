# shellcheck shell=bash
# Projects outside the checkout get the last commit in each way that docs/packaging.md gives, and render a frame.
need_packages cmake git man-db rustc

OUTSIDE=$(mktemp -d)
trap 'rm -rf "$OUTSIDE"' EXIT
NAME=$(build/ds3d --version | tr ' ' -)
ARCHIVE=$OUTSIDE/$NAME.tar.gz
PREFIX=$OUTSIDE/prefix
LIBRARY_PREFIX=$OUTSIDE/with-library
REPOSITORY=file://$PWD
COMMIT=$(git rev-parse HEAD)
export CFLAGS='-O0 -DDS3D_NO_SIMDE -DDS3D_NO_X86' # for speed: the back ends are not the subject here

make_archive() {
    meson dist -C build --no-tests --allow-dirty --formats gztar
    cp "build/meson-dist/$NAME.tar.gz" "$ARCHIVE"
    # shellcheck disable=SC2086 # several flags
    cc $CFLAGS -I include examples/triangle.c -o "$OUTSIDE/triangle"
    "$OUTSIDE/triangle" >"$OUTSIDE/expected.ppm"
}

# Installs twice: as it comes, which has no library, and with one.
install_archive() {
    local build=$OUTSIDE/$NAME/build
    tar -xf "$ARCHIVE" -C "$OUTSIDE"
    meson setup "$build" "$OUTSIDE/$NAME" --prefix "$PREFIX" --libdir lib -Dtests=disabled -Dbenchmarks=disabled
    meson install -C "$build"
    [[ ! -e $PREFIX/lib ]]
    meson configure "$build" --prefix "$LIBRARY_PREFIX" --libdir lib -Dshared_library=true
    meson install -C "$build"
    rm -r "${OUTSIDE:?}/$NAME"
    "$PREFIX/bin/ds3d" check tests/traces/features/03-*
}

# Every option in the help of every subcommand is on the page, and the page's examples work.
read_manual() {
    local command option page
    page=$(MANWIDTH=400 LC_ALL=C.UTF-8 man --warnings -M "$PREFIX/share/man" ds3d 2>"$OUTSIDE/warnings")
    cmp "$OUTSIDE/warnings" /dev/null
    for command in $(build/ds3d --help | sed -nE '/^Commands:/,/^$/s/^  (\S+).*/\1/p'); do
        grep "ds3d $command " <<<"$page"
        for option in $(build/ds3d "$command" --help | grep -oE -- '--[a-z-]+'); do
            grep -e "$option" <<<"$page"
        done
    done
    cd "$OUTSIDE" || return
    sed -n '/^EXAMPLES/,/^SEE ALSO/s/^ *ds3d //p' <<<"$page" | xargs -L1 "$PREFIX/bin/ds3d"
}

enter_consumer() {
    local folder
    folder=$(mktemp -dp "$OUTSIDE")
    cp tests/packaging/* examples/triangle.{c,rs} "$folder"
    cd "$folder" || return
}

renders() {
    ninja -C build -j1
    build/triangle | cmp - "$OUTSIDE/expected.ppm"
}

# with_pkg_config PREFIX
with_pkg_config() {
    enter_consumer
    PKG_CONFIG_LIBDIR=$1/share/pkgconfig:$1/lib/pkgconfig CMAKE=false meson setup build
    renders
}

# as_subproject HAS_LIBRARY LINE...: the lines are those of the wrap file. It must need none of the command's libraries.
as_subproject() {
    local has_library=$1
    shift
    enter_consumer
    mkdir -p subprojects/packagefiles
    cp "$ARCHIVE" subprojects/packagefiles
    printf '%s\n' "$@" >subprojects/ds3d.wrap
    PKG_CONFIG_LIBDIR=/nonexistent meson setup build --force-fallback-for ds3d "-Dds3d:shared_library=$has_library"
    renders
}

with_cmake() {
    enter_consumer
    cmake -G Ninja -B build "$@"
    renders
}

# with_moved_installation PREFIX
with_moved_installation() {
    mv "$1" "$1 moved"
    with_cmake -DCMAKE_PREFIX_PATH="$1 moved"
}

examples_with_installation() {
    CFLAGS+=" $(PKG_CONFIG_LIBDIR=$PREFIX/share/pkgconfig pkg-config --cflags ds3d)" python3 tests/header/test_example.py
}

# and_library COMMAND...: the command builds a consumer, which must also get a library with only the public names.
and_library() {
    local public library
    public=$(tests/header/public_names.py)
    "$@"
    build/version
    library=$(ldd build/version | sed -nE 's/^\s*libds3d\.so\.0 => (.*) \(.*/\1/p')
    nm --dynamic --defined-only --format=just-symbols "$library" | LC_ALL=C sort | diff - <(echo "$public")
}

# The example draws what the one in C does, and declares its structs as the header does. The compiler is Debian's.
from_rust() {
    local flags
    read -ra flags < <(PKG_CONFIG_LIBDIR=$LIBRARY_PREFIX/lib/pkgconfig pkg-config --libs libds3d)
    enter_consumer
    /usr/bin/rustc --deny warnings triangle.rs "${flags[@]}"
    LD_LIBRARY_PATH=$LIBRARY_PREFIX/lib ./triangle | cmp - "$OUTSIDE/expected.ppm"
    /usr/bin/rustc --deny warnings layouts.rs
    ./layouts | cc -fsyntax-only -I "$LIBRARY_PREFIX/include" -xc -
}

check "meson dist" make_archive
check_beside "meson subproject from the archive" \
    as_subproject false '[wrap-file]' "directory = $NAME" "source_filename = $NAME.tar.gz"
check_beside "meson subproject from git, with the library" \
    and_library as_subproject true '[wrap-git]' "url = $REPOSITORY" "revision = $COMMIT"
check_beside "FetchContent from the archive" with_cmake -DDS3D_SOURCE="URL;$ARCHIVE"
check_beside "FetchContent from git, with the library" \
    and_library with_cmake -DDS3D_SHARED_LIBRARY=ON -DDS3D_SOURCE="GIT_REPOSITORY;$REPOSITORY;GIT_TAG;$COMMIT"
check "meson install from the archive" install_archive
check_beside "the manual page" read_manual
check_beside "every example, against the installed headers" examples_with_installation
check_beside "pkg-config" with_pkg_config "$PREFIX"
check_beside "pkg-config, with the library" and_library with_pkg_config "$LIBRARY_PREFIX"
check_beside "the library from Rust" from_rust
wait
check_beside "find_package, after the installation has moved" with_moved_installation "$PREFIX"
check_beside "find_package, with the library" and_library with_moved_installation "$LIBRARY_PREFIX"

# shellcheck shell=bash
# Projects outside the checkout get the last commit in each way that docs/packaging.md gives, and render a frame.
need_packages cmake git man-db

OUTSIDE=$(mktemp -d)
trap 'rm -rf "$OUTSIDE"' EXIT
NAME=$(build/ds3d --version | tr ' ' -)
ARCHIVE=$OUTSIDE/$NAME.tar.gz
PREFIX=$OUTSIDE/prefix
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

install_archive() {
    tar -xf "$ARCHIVE" -C "$OUTSIDE"
    meson setup "$OUTSIDE/$NAME/build" "$OUTSIDE/$NAME" --prefix "$PREFIX" -Dtests=disabled -Dbenchmarks=disabled
    meson install -C "$OUTSIDE/$NAME/build"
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
    cp tests/packaging/* examples/triangle.c "$folder"
    cd "$folder" || return
}

renders() {
    ninja -C build -j1
    build/triangle | cmp - "$OUTSIDE/expected.ppm"
}

with_pkg_config() {
    enter_consumer
    PKG_CONFIG_LIBDIR=$PREFIX/share/pkgconfig CMAKE=false meson setup build
    renders
}

# as_subproject LINE...: those of the wrap file. It must need none of the command's libraries.
as_subproject() {
    enter_consumer
    mkdir -p subprojects/packagefiles
    cp "$ARCHIVE" subprojects/packagefiles
    printf '%s\n' "$@" >subprojects/ds3d.wrap
    PKG_CONFIG_LIBDIR=/nonexistent meson setup build --force-fallback-for ds3d
    renders
}

with_cmake() {
    enter_consumer
    cmake -G Ninja -B build "$@"
    renders
}

with_moved_installation() {
    mv "$PREFIX" "$OUTSIDE/moved prefix"
    with_cmake -DCMAKE_PREFIX_PATH="$OUTSIDE/moved prefix"
}

check "meson dist" make_archive
check_beside "meson subproject from the archive" \
    as_subproject '[wrap-file]' "directory = $NAME" "source_filename = $NAME.tar.gz"
check_beside "meson subproject from git" as_subproject '[wrap-git]' "url = $REPOSITORY" "revision = $COMMIT"
check_beside "FetchContent from the archive" with_cmake -DDS3D_SOURCE="URL;$ARCHIVE"
check_beside "FetchContent from git" with_cmake -DDS3D_SOURCE="GIT_REPOSITORY;$REPOSITORY;GIT_TAG;$COMMIT"
check "meson install from the archive" install_archive
check "the manual page" read_manual
check "pkg-config" with_pkg_config
check "find_package, after the installation has moved" with_moved_installation

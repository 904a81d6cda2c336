# shellcheck shell=bash
# The README's two commands, with gcc's warnings as errors. The later scripts use this build.
need_packages "${TEST_PACKAGES[@]}" "${VIEWER_PACKAGES[@]}" git g++ libbenchmark-dev libosmesa6-dev

build_everything() {
    configure build -Dwerror=true -Dbenchmarks=enabled -Dllvmpipe=enabled -Dviewer=enabled
    ninja -C build -j "$JOBS"
}

check "build with gcc" build_everything
check "the README's first command" scripts/demo
check "the README's test command" scripts/test --num-processes "$JOBS"

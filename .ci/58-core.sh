# shellcheck shell=bash
# The libretro core: built from Debian's source, and run by the tests' front end, by `ds3d record` and by RetroArch.
need_packages gcc-arm-none-eabi retroarch libretro-desmume xvfb xauth libgl1-mesa-dri
source tests/core/environment.sh

run_tests() { python3 -m unittest "$@" >/dev/null; } # DeSmuME prints much

apt_settings() { find /etc/apt -type f -exec sha256sum {} + | sort; }

build_core() {
    local before
    before=$(apt_settings)
    scripts/core
    [[ $(apt_settings) == "$before" ]]
    tests/core/roms/build.py build/roms
}

# The check of a source folder comes before any work, so this leaves the built core alone.
refuses_another_source() {
    local message
    if message=$(scripts/core docs 2>&1); then
        return 1
    fi
    grep "is not the source of libretro-desmume" <<<"$message"
}

links_no_core() { ! ldd build/ds3d | grep -e retro -e tinyxml -e stdc++; }

check "scripts/core and the test ROMs" build_core
check "scripts/core refuses another source" refuses_another_source
check "the command links nothing of the core's" links_no_core
if has_shared "real programs in the core"; then
    DS3D_SHARED=$SHARED check_beside "real programs in the core" run_tests test_programs
fi
check_beside "the test ROMs in the core" run_tests test_roms
check_beside "the core's screens" run_tests test_screens
check_beside "save states in the core" run_tests test_states
check_beside "ds3d record" run_tests test_recording
check_beside "from a game to a patch" run_tests test_hacking
check_beside "RetroArch" run_tests test_retroarch
check_beside "the emulator's benchmark runs" \
    build/bench/ds3d-bench-emulator build/roms/both_screens.nds --from 3 --count 3 --passes 1

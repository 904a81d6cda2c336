# shellcheck shell=bash
# Save states that melonDS and DeSmuME made, against their own pictures. It uses the build in build/.
need_packages python3 zstd

if has_shared "the emulators' own save states"; then
    check "the emulators' own save states" \
        env DS3D=build/ds3d DS3D_SHARED="$SHARED" PYTHONPATH=scripts:tests/cli:tests/states python3 -m unittest test_real
fi

# shellcheck shell=bash
# What the tests in this folder need to know. Source it in the project's folder.
export DS3D=$PWD/build/ds3d DS3D_CORE=$PWD/build/ds3d_libretro.so DS3D_ROMS=$PWD/build/roms
export PYTHONPATH=$PWD/tests/core:$PWD/tests/cli:$PWD/tests/texture:$PWD/scripts

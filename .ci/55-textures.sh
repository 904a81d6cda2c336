# shellcheck shell=bash
# `ds3d texture` on the reference containers, raw files and pictures, and on ROMs.
need_packages python3-numpy python3-pil time

# Debian's own Python is the one that has those packages.
PYTHON=/usr/bin/python3

reference_textures() { DS3D=build/ds3d DS3D_SHARED=$SHARED PYTHONPATH=tests/cli:scripts $PYTHON tests/texture/reference.py; }

check_beside "the benchmark of ROMs runs" bench/roms.py --megabytes 8 --files 300 --rounds 1 --folder

if has_shared "the reference textures"; then
    check_beside "the encoders' quality against ptexconv's" $PYTHON bench/textures.py --shared "$SHARED"
    check_beside "the reference textures decode and go back in" reference_textures
fi

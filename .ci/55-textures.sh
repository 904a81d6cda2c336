# shellcheck shell=bash
# `ds3d texture` on the reference containers, raw files and pictures, and a short, repeatable run of its fuzzers.
need_packages python3-numpy python3-pil

# Debian's own Python is the one that has those packages.
PYTHON=/usr/bin/python3

reference_textures() { DS3D=build/ds3d DS3D_SHARED=$SHARED PYTHONPATH=tests/cli:scripts $PYTHON tests/texture/reference.py; }

# fuzz TARGET RUNS
fuzz() {
    local program=$WORK/sanitized/fuzz/fuzz_$1 corpus=$WORK/$1-corpus
    [[ -x $program ]] || { echo "'.ci/run sanitizers' builds the fuzzers" && return 77; }
    rm -rf "$corpus"
    $PYTHON tests/texture/write_seeds.py "$1" "$corpus"
    "$program" -seed=1 -runs="$2" -artifact_prefix="$WORK/" "$corpus"
}

if has_shared "the reference textures"; then
    check_beside "the encoders' quality against ptexconv's" $PYTHON bench/textures.py --shared "$SHARED"
    check_beside "the reference textures decode and go back in" reference_textures
fi
check_beside "fuzz the texture containers" fuzz containers 2000
check_beside "fuzz LZ" fuzz lz 2000

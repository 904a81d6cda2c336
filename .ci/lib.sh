# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# What the scripts in this folder share. 10-tests.sh leaves the optimised build in build/ for the others.
source scripts/packages.sh

SHARED=${DS3D_SHARED:-../shared} # reference data that is not part of the project, and may be absent
WORK=$PWD/build-ci               # for anything that a script makes
RESULTS=$WORK/results
JOBS=${DS3D_JOBS:-$(nproc)}
WARNINGS=(-Wall -Wextra -Wconversion -pedantic -Werror)
export PYTHONDONTWRITEBYTECODE=1
mkdir -p "$WORK"

# record passed|failed|skipped NAME
record() { echo "$1: $2" | tee -a "$RESULTS"; }

# skip NAME REASON
skip() { record skipped "$1 ($2)"; }

# check NAME COMMAND...: one test. The command may be a function, which stops at its first failure. Its output is
# shown only if it fails. Status 77 means skipped, for the reason on the last line of the output.
check() {
    local name=$1 log status start=$SECONDS
    shift
    log=$(mktemp -p "$WORK")
    set +e
    (
        set -e
        "$@"
    ) >"$log" 2>&1
    status=$?
    set -e
    case $status in
    0) record passed "$name ($((SECONDS - start)) s)" ;;
    77) skip "$name" "$(tail -n 1 "$log")" ;;
    *) tail -n 100 "$log" && record failed "$name" ;;
    esac
    rm "$log"
}

# The same in the background, as soon as a core is free. A script waits for these when it ends, or with `wait`.
check_beside() {
    while (($(jobs -rp | wc -l) >= JOBS)); do
        wait -n || true
    done
    check "$@" &
}

# has_shared NAME: whether the reference data is there. If not, NAME is recorded as skipped.
has_shared() {
    [[ -d $SHARED/traces ]] && return
    skip "$1" "$SHARED is absent"
    return 1
}

# reference_traces GROUP...: prints the paths of those reference traces, each from console/restamped if that has it.
# Four timed ones are left out unless it does. They have melonDS's costs, and tests/traces/timed has them retimed.
reference_traces() {
    local group trace restamped
    for group; do
        for trace in "$SHARED/traces/$group"/*.zst; do
            restamped=$SHARED/console/restamped/$group/${trace##*/}
            if [[ -f $restamped ]]; then
                echo "$restamped"
            elif [[ $trace != */timed/@(04|07|09|10)-* ]]; then
                echo "$trace"
            fi
        done
    done
}

# Prints the project's files that match any of the git patterns given, such as '*.py'.
project_files() { git ls-files --cached --others --exclude-standard -- "$@"; }

# unpack GROUP...: puts those of the project's own traces, uncompressed, in $WORK/traces/GROUP for the libc-only runner.
unpack() {
    local group
    for group; do
        rm -rf "$WORK/traces/$group"
        mkdir -p "$WORK/traces/$group"
        zstd -dq --output-dir-flat "$WORK/traces/$group" "tests/traces/$group"/*.zst
    done
}

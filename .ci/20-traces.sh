# shellcheck shell=bash
# The reference traces: all of them on the default back end, and all but the four full slope sets on the others.

# These have no expectations, so the scalar back end is the standard.
agree_on_unchecked() {
    local trace backend expected actual
    for trace in "$SHARED"/traces/unchecked/*.zst; do
        expected=$(build/ds3d render --raw --backend scalar "$trace" | cksum)
        for backend in $(build/ds3d backends | grep -vx scalar); do
            actual=$(build/ds3d render --raw --backend "$backend" "$trace" | cksum)
            echo "$trace on $backend: $actual against $expected"
            [[ $actual == "$expected" ]]
        done
    done
}

# One program shows off the console's z-fighting, which the finer depths of an enlarged picture resolve.
resemble_native() {
    local trace
    for trace in "$SHARED"/traces/{bench,homebrew}/*.zst; do
        build/tests/render/resemblance "$([[ $trace == *depth-modes* ]] && echo 4 || echo 2)" "$trace"
    done
}

enlarged_faults_are_gone() {
    local scene
    for scene in "$SHARED"/failing/enlarged/*.txt; do
        /usr/bin/python3 "$SHARED"/failing/enlarged/check.py build/ds3d "$scene"
    done
}

if has_shared "the reference traces"; then
    mapfile -t traces < <(reference_traces features bench homebrew timed)
    traces+=("$SHARED"/traces/hardware/{antialiasing,slopes-sample}.gxtrace.zst)
    mapfile -t slopes < <(find "$SHARED"/{traces/hardware,console} -name 'slopes-*-*.zst')
    check_beside "inspect the homebrew traces" \
        tests/geometry/each-trace build/tests/inspect/test_any_trace "$SHARED"/traces/homebrew/*.zst
    check_beside "interrupt the reference traces" \
        tests/geometry/each-trace build/tests/geometry/test_interruptions "$SHARED"/traces/{bench,homebrew,timed}/*.zst
    check_beside "the full slope captures" build/ds3d check "${slopes[@]}"
    for backend in $(build/ds3d backends | tac); do
        check_beside "the reference traces on $backend" build/ds3d check --backend "$backend" "${traces[@]}"
        BACKEND=$backend check_beside "the console readings on $backend" \
            python3 "$SHARED"/console/check.py build/ds3d "$SHARED"/console/*/*.txt
    done
    check_beside "4x resembles the native picture" resemble_native
    check_beside "enlarged pictures cover what native ones cover" \
        build/tests/enlarged/silhouettes 50 0 0 "$SHARED"/traces/{bench,homebrew}/*.zst
    check_beside "the enlarged picture's reported faults" enlarged_faults_are_gone
    check_beside "back ends agree on the unchecked traces" agree_on_unchecked
fi

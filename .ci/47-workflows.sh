# shellcheck shell=bash
# What the workflows in .github need, as far as that shows without running them.

# ClusterFuzzLite's actions read base_os_version from the workspace, and it must be that of the image that builds.
fuzzers_run_where_they_are_built() {
    local version
    grep -m 1 -E '^ *(- )?uses:' .github/workflows/fuzz.yml | grep actions/checkout@
    version=$(sed -n 's/^base_os_version: //p' .clusterfuzzlite/project.yaml)
    grep "^FROM .*:$version\$" .clusterfuzzlite/Dockerfile
}

check "ClusterFuzzLite finds its base_os_version" fuzzers_run_where_they_are_built

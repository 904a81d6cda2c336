# shellcheck shell=bash
# Installs Debian packages. Other scripts source this file.

BUILD_PACKAGES=(gcc libc6-dev meson ninja-build pkg-config libsimde-dev libpng-dev libzstd-dev libpopt-dev libjansson-dev)
BUILD_PACKAGES+=(zlib1g-dev retroarch-dev) # the second is only libretro's headers
# shellcheck disable=SC2034 # the scripts that source this use it
TEST_PACKAGES=("${BUILD_PACKAGES[@]}" libcmocka-dev zstd python3-numpy)
# shellcheck disable=SC2034 # likewise
CORE_PACKAGES=("${BUILD_PACKAGES[@]}" g++ make patch libtinyxml-dev)
# shellcheck disable=SC2034 # likewise
VIEWER_PACKAGES=(clang lld wasi-libc libclang-rt-dev-wasm32) # for the page of `ds3d view`

# Installs those of the named packages that are missing. With no apt, it names them and carries on.
need_packages() {
    local package missing=() as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so it is up to you to have the like of: $*" >&2
        return
    fi
    for package; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq -y --no-install-recommends -o DPkg::Lock::Timeout=300 "${missing[@]}" >&2
}

# Sets up a meson build folder, or configures it again so that it finds what was installed since. Options follow.
configure() {
    local folder=$1
    shift
    if [[ -f $folder/build.ninja ]]; then
        set -- --reconfigure "$@"
    fi
    meson setup "$@" "$folder"
}

# Sourced by the other scripts.

# need PACKAGE...: installs the missing ones on Debian and Ubuntu, and names them on other Linuxes.
need() {
    [[ $(uname) == Linux ]] || return 0
    if ! command -v dpkg-query >/dev/null; then
        echo "If what follows fails, install your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package; do
        dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable source fails the update, though the rest may have all that is needed.
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install --no-install-recommends "${missing[@]}" </dev/null >&2
}

need_to_build() {
    if ! command -v cargo >/dev/null; then
        echo "Downbeat is built with Rust 1.95 or later: install it from https://rustup.rs" >&2
        exit 1
    fi
    need gcc libc6-dev pkg-config libasound2-dev libudev-dev "$@"
}

# What a window loads as it opens.
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxcursor1 libxi6 libxkbcommon-x11-0)
# What virtual-desktop adds to that.
DESKTOP_PACKAGES=(xvfb xauth xdotool imagemagick pulseaudio pulseaudio-utils libasound2-plugins)

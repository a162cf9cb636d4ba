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

# need_targets VERSION FOLDER TARGET...: if this Rust lacks one of the targets, has micromamba fetch
# that version with all of them from conda-forge into the folder, and puts it first on the path.
need_targets() {
    local version=$1 rust=$2/rust-$1 target missing=
    shift 2
    for target; do
        [[ -d $(rustc --print sysroot)/lib/rustlib/$target ]] || missing=yes
    done
    [[ $missing ]] || return 0
    fetch_rust "$version" "$rust" "$*" "${@/#/rust-std-}"
}

# fetch_rust VERSION FOLDER TARGETS PACKAGE...: that Rust from conda-forge with those packages of it,
# first on the path. The targets are what rustup would add instead.
fetch_rust() {
    local version=$1 rust=$2 targets=$3
    shift 3
    if [[ ! -e $rust/complete ]]; then
        if ! command -v micromamba >/dev/null; then
            echo "Run \`rustup target add $targets\`, or install micromamba." >&2
            exit 1
        fi
        echo "Installing Rust $version into $rust" >&2
        rm -rf "$rust"
        local packages=(rust "rust-std-$(rustc --print host-tuple)" "$@")
        # Its dependencies are a C compiler and its libraries, which the system has.
        micromamba create --quiet --yes --prefix "$rust" --no-deps --override-channels -c conda-forge \
            "${packages[@]/%/=$version}" >&2
        touch "$rust/complete"
    fi
    PATH=$rust/bin:$PATH
}

# Builds the version that dist-workspace.toml names into the build folder, unless it is on the path.
need_cargo_dist() {
    local version
    version=$(sed -n 's/^cargo-dist-version = "\(.*\)"/\1/p' dist-workspace.toml)
    PATH=$PWD/target/tools/bin:$PATH
    [[ $(dist --version 2>/dev/null) == *" $version" ]] ||
        cargo install --debug --locked --root target/tools "cargo-dist@$version"
}

# What a window loads as it opens.
WINDOW_PACKAGES=(libvulkan1 mesa-vulkan-drivers libxcursor1 libxi6 libxkbcommon-x11-0)
# For a private display and a silent sound card, which the tests start for themselves.
SERVER_PACKAGES=(xvfb xdotool procps pulseaudio pulseaudio-utils pipewire-pulse wireplumber)
# Videos are encoded with it, and the tests decode them again.
VIDEO_PACKAGES=(ffmpeg)
# For the tests under Wayland: a compositor, and what reads its screen and its clipboard.
WAYLAND_PACKAGES=(sway grim wl-clipboard)

# Sourced, after packages.sh, by the scripts that build for Windows on Linux.

WINDOWS_GNU=x86_64-pc-windows-gnu

# need_windows_toolchain FOLDER: afterwards `cargo build --target $WINDOWS_GNU` works. If this Rust
# lacks that target, one that has it is put together in the folder, and first on the path.
need_windows_toolchain() {
    # ring and SQLite are C.
    need_to_build gcc-mingw-w64-x86-64-win32
    [[ ! -d $(rustc --print sysroot)/lib/rustlib/$WINDOWS_GNU ]] || return 0
    local rust=$1/rust-1.95.0
    fetch_rust 1.95.0 "$rust" $WINDOWS_GNU rust-src
    [[ -d $rust/lib/rustlib/$WINDOWS_GNU ]] || build_standard_library "$rust"
}

# conda-forge has no standard library for this target, only the source of one.
build_standard_library() {
    local rust=$1 scratch=$1/scratch part
    local lib=$scratch/$WINDOWS_GNU/lib
    echo "Building Rust's standard library for $WINDOWS_GNU" >&2
    mkdir -p "$lib" "$scratch/src"
    printf '[workspace]\n[package]\nname = "empty"\nedition = "2024"\n' >"$scratch/Cargo.toml"
    touch "$scratch/src/lib.rs"
    RUSTC_BOOTSTRAP=1 RUSTFLAGS='' cargo build --quiet --release -Zbuild-std=std,panic_unwind,test \
        --manifest-path "$scratch/Cargo.toml" --target $WINDOWS_GNU --target-dir "$scratch/target"
    cp "$scratch/target/$WINDOWS_GNU"/release/deps/*.{rlib,rmeta} "$lib"
    rm "$lib"/libempty-*
    for part in rsbegin rsend; do
        RUSTC_BOOTSTRAP=1 rustc --target $WINDOWS_GNU --emit=obj -o "$lib/$part.o" \
            "$rust/lib/rustlib/src/rust/library/rtstartup/$part.rs"
    done
    mv "$scratch/$WINDOWS_GNU" "$rust/lib/rustlib"
    rm -rf "$scratch"
}

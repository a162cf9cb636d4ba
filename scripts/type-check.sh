# Sourced, after packages.sh, by the scripts that type-check for another system.

# type_check RUST FOLDER TARGET [CARGO ARGUMENT...]: that Rust is fetched if this one lacks the target.
type_check() {
    local target=$3 out ring
    out=$(realpath -m "${CARGO_TARGET_DIR:-target}/$2")
    need_to_build
    need_targets "$1" "$out" "$target"

    # Compiling SQLite and ring would need that system's headers, so they are taken to be there already.
    ring=ring_core_$(cargo pkgid ring | sed 's/.*@//; s/\./_/g')_
    LIBSQLITE3_SYS_USE_PKG_CONFIG=1 SQLITE3_LIB_DIR=$out RUSTFLAGS="-D warnings" \
        cargo check --locked --target-dir "$out" --target "$target" \
        --config "target.$target.$ring.rustc-link-lib=[]" "${@:4}"
}

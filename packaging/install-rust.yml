# A step of each build in the release workflow.
- name: Install Rust
  run: rustup toolchain install 1.95.0 --profile minimal --target ${{ join(matrix.targets, ',') }} && rustup default 1.95.0

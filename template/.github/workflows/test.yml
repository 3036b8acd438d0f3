name: Test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Install the runner
        # From the repository that Cargo.toml names, which must be one that GitHub can reach.
        run: |
          sudo apt-get update && sudo apt-get install --yes libmgba-dev
          rustup toolchain install && rustup component add rust-src
          repository=$(sed -n 's/^rasterline = { git = "\([^"]*\)".*/\1/p' Cargo.toml)
          toolchain=$(rustup show active-toolchain | cut -d ' ' -f 1)
          cd / && cargo "+$toolchain" install --locked --git "$repository" rasterline-runner
      - name: Test, and audit a boot from a flash cart's menu
        env:
          RUSTC_BOOTSTRAP: 1
        run: |
          cargo test
          cargo run --release --config 'target.thumbv4t-none-eabi.runner="rasterline audit --junk"'
      - name: Keep the pictures that differ
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: screen-failures
          path: target/screen-failures

name: Release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { os: ubuntu-latest, platform: linux-x86_64 }
          - { os: macos-latest, platform: macos-arm64 }
          - { os: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      # On Linux this builds in a container, so that the binary asks for an old glibc.
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: "1.95"
          manylinux: "2_28"
          args: --release --out wheels
      - name: Pack the wheel's binary on its own too
        shell: bash
        run: |
          mkdir dist && cp wheels/*.whl dist
          unzip -j wheels/*.whl '*/scripts/*' -d package
          cp README.md LICENSE-MIT LICENSE-APACHE package
          tar -czf dist/rhaiform-${{ matrix.platform }}.tar.gz -C package .
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: |
          sha256sum rhaiform-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes rhaiform-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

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
          # The oldest Ubuntu on offer, so that the binary asks for an old glibc.
          - { os: ubuntu-22.04, platform: linux-x86_64, binary: rhaiform }
          - { os: macos-latest, platform: macos-arm64, binary: rhaiform }
          - { os: windows-latest, platform: windows-x86_64, binary: rhaiform.exe }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/setup
      - run: cargo build --locked --release
      - shell: bash
        run: tar -czf rhaiform-${{ matrix.platform }}.tar.gz README.md LICENSE-MIT LICENSE-APACHE -C target/release ${{ matrix.binary }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: rhaiform-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum rhaiform-*.tar.gz > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes rhaiform-*.tar.gz SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}

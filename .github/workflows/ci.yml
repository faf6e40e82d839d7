name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  stage:
    name: ${{ matrix.stage }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        stage:
          [native, docs, package, portability, sanitize, fuzz, aarch64, windows, wasm, lint, apis, engines, three,
           instructions]
    steps:
      - name: Install what the next two steps need
        run: apt-get update && apt-get install --yes --no-install-recommends ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - uses: actions/setup-node@v4
        if: matrix.stage == 'three'
        with:
          node-version: 20
      - name: Run the stage
        run: |
          git config --global --add safe.directory "$PWD"
          bash .ci/run ${{ matrix.stage }}

  # The unit tests and the C tests, on GLM and Catch2 as CMake downloads them.
  unit:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: msvc, os: windows-latest }
          - { name: macos, os: macos-latest }
    steps:
      - uses: actions/checkout@v4
      - name: Configure
        run: >-
          cmake -B build -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
          -DMIRRORCAM_BUILD_RENDERER=OFF
      - name: Build
        run: cmake --build build --config Release --parallel 3
      - name: Test
        run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error

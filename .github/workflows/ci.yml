# Tests on Linux, Windows and macOS, and attaches dist/ to a tag such as v0.2.0.
name: CI
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  linux:
    name: ${{ matrix.job }}
    strategy:
      fail-fast: false
      matrix:
        job: [checks, packages]
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --privileged  # For strace, debootstrap and chroot.
    steps:
      - name: Install what the next two steps need
        run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - if: matrix.job == 'checks'
        run: .ci/run
      - if: matrix.job == 'packages'
        run: tools/release --address "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME"
      - if: matrix.job == 'packages'
        uses: actions/upload-artifact@v4
        with: {name: dist, path: dist, if-no-files-found: error}

  windows:
    needs: linux
    runs-on: windows-latest
    env:
      PYTHONUTF8: "1"
    steps:
      - run: git config --global core.autocrlf false  # The tests compare bytes.
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: "3.x"}
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - run: pip install --no-index --find-links dist tfconfig
      - working-directory: tests/end_to_end
        env:
          TFCONFIG: tfconfig
        run: |
          python any_system_test.py
          python lint_cases_test.py -k test_lint_finds -k test_the_cases

  macos:
    runs-on: macos-latest
    defaults:
      run:
        shell: bash -el {0}  # A login shell has the environment active.
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          environment-name: tfconfig
          create-args: >-
            -c conda-forge cxx-compiler cmake ninja python gtest gmock
            libabseil libprotobuf yaml-cpp cli11 cadical libboost-headers re2 utfcpp
      - run: |
          cmake -S . -B build -G Ninja -DTFCONFIG_TESTS=ON -DCMAKE_PREFIX_PATH="$CONDA_PREFIX" \
            -DTEST_PYTHON="$CONDA_PREFIX/bin/python"
          cmake --build build
          ctest --test-dir build --output-on-failure --no-tests=error -L unit
          ctest --test-dir build --output-on-failure --no-tests=error -R any_system_test

  attach:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: dist, path: dist}
      - name: Check that the tag is the version
        run: test -f "dist/tfconfig-${GITHUB_REF_NAME#v}-bazel.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file dist/pinning.md
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      # With the binary in place, the real Electron test runs.
      - run: npx install-electron
      # Electron's sandbox needs user namespaces, which this system denies by default.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      # Firefox is there already.
      - run: sudo apt-get update && sudo apt-get install -y webkit2gtk-driver
      - run: xvfb-run --auto-servernum .ci/run
      - uses: actions/upload-artifact@v4
        if: failure()
        with: { name: test-results, path: test-results }

  desktop-export:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    # With this, a missing binary or display fails the test, which would otherwise be skipped.
    env: { DIORAMA_REQUIRE_ELECTRON: "1" }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npx install-electron
      - if: runner.os == 'Linux'
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          xvfb-run --auto-servernum npx playwright test desktop-launch
      - if: runner.os != 'Linux'
        run: npx playwright test desktop-launch

  installers:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: { node-version: 22, cache: npm }
      - run: npm ci
      - run: npm run installers
        env: { CSC_IDENTITY_AUTO_DISCOVERY: "false" }
      - uses: actions/upload-artifact@v4
        with:
          name: installers-${{ matrix.os }}
          path: |
            dist/*.AppImage
            dist/*.dmg
            dist/*.exe
          if-no-files-found: error

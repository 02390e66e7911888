name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        node: ['20.19', '24']
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Let Codex start its sandbox
        if: runner.os == 'Linux'
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      # It installs the packages and finds the browser by itself, as it does for a user.
      - name: The sample cycle publishes a page, in a folder with a Korean name
        shell: bash
        run: |
          mkdir "$RUNNER_TEMP/작업 폴더"
          npm run --silent cycle -- --json --workspace "$RUNNER_TEMP/작업 폴더" | grep '"outcome":"published"'
      - run: npm test
        if: ${{ !cancelled() }}
      - run: npm run lint
      - run: npm run typecheck

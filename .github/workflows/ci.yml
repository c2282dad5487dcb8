name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    name: Checks on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-latest
            browser: /usr/bin/google-chrome
          - os: macos-latest
            browser: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
          - os: windows-latest
            browser: C:\Program Files\Google\Chrome\Application\chrome.exe
    env:
      CHROMIUM_PATH: ${{ matrix.browser }}
      TURBO_TELEMETRY_DISABLED: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm install --global npm@11
      - run: npm ci
      - run: npm run verify:release:ci
      - uses: actions/upload-artifact@v4
        with:
          name: candidate-${{ matrix.os }}
          path: dist/release
          if-no-files-found: error

  # Some file calls of Node 22 and 24 fail on Windows when a path is not ASCII.
  newer-node:
    name: Node 24 in a Chinese path on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    defaults:
      run:
        working-directory: 我的 项目
    env:
      TURBO_TELEMETRY_DISABLED: "1"
    steps:
      - uses: actions/checkout@v4
        with:
          path: 我的 项目
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - run: npm run bundle
      - run: npx vitest run packages/cli/test/setup packages/cli/test/clients packages/cli/test/project-ids assets/assets.e2e

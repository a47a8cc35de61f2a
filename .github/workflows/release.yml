# Builds the archives of a tagged version, and attaches them to a draft release.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    env:
      VERSION: ${{ github.ref_name }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Build the archives
        run: go run ./scripts/release "$VERSION"
      - name: Draft the release
        run: gh release create "$VERSION" --draft --verify-tag --title "$VERSION" --notes "See CHANGELOG.md." "dist/$VERSION"/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

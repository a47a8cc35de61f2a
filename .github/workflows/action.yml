# Tries the action on the example app. Through this use, actionlint checks action.yml's metadata.
name: Action

on: pull_request

permissions:
  contents: read

jobs:
  example:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
      - name: Give the example app a profile
        working-directory: conformance/obfuscated
        run: go run ../../profman embed app.apk rules.txt --mapping mapping.txt -o profiled.apk
      - uses: ./
        with:
          app: conformance/obfuscated/profiled.apk
          mapping: conformance/obfuscated/mapping.txt
          rules: conformance/obfuscated/rules.txt

name: Check a baseline profile
description: Checks an Android app's baseline profile, compares its rules with the base branch's, and writes both to the job summary.

inputs:
  app:
    description: The APK or AAB. Split APKs, or a library's AARs and JARs, go one on each line.
    required: true
  rules:
    description: Rule files or folders, one on each line. They are checked against the app and compared with the base.
  mapping:
    description: R8's mapping for this build. An AAB holds its own.
  dm:
    description: A .dm that will be installed with the APK.
  startup:
    description: A startup profile, whose classes must be in the first dex file.
  since:
    description: The build for which the rules were last generated.
  since-mapping:
    description: R8's mapping for that earlier build.
  api:
    description: The one API level to judge for. The default is all that the app runs on.
  own:
    description: The packages of the app's own code, one on each line.
  min-match:
    description: Fail if fewer than this percentage of the app's own rules match.
  min-own:
    description: Fail if less than this percentage of the app's own code is compiled.
  fail-on:
    description: The codes of the notes that should fail the check, one on each line.
  base:
    description: The branch, tag or commit to compare the rules with. If it is empty, they are not compared.
    default: ${{ github.event.pull_request.base.sha }}
  profman:
    description: The path of a profman binary. The default is to install Go and build one.

runs:
  using: composite
  steps:
    - if: inputs.profman == ''
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    # Inputs travel in the environment, where no shell reads them as code.
    - name: Check the profile
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action"'
      env:
        INPUT_APP: ${{ inputs.app }}
        INPUT_RULES: ${{ inputs.rules }}
        INPUT_MAPPING: ${{ inputs.mapping }}
        INPUT_DM: ${{ inputs.dm }}
        INPUT_STARTUP: ${{ inputs.startup }}
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_SINCE_MAPPING: ${{ inputs.since-mapping }}
        INPUT_API: ${{ inputs.api }}
        INPUT_OWN: ${{ inputs.own }}
        INPUT_MIN_MATCH: ${{ inputs.min-match }}
        INPUT_MIN_OWN: ${{ inputs.min-own }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PROFMAN: ${{ inputs.profman }}

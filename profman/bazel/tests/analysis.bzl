"""Analysis tests: what the rules ask Bazel to do."""

load("@bazel_skylib//lib:unittest.bzl", "analysistest", "asserts")

def _names(files):
    return " ".join(sorted([f.basename for f in files.to_list() if not f.basename.startswith("profman")]))

def _actions_test_impl(ctx):
    env = analysistest.begin(ctx)
    got = [
        "%s: %s -> %s" % (action.mnemonic, _names(action.inputs), _names(action.outputs))
        for action in analysistest.target_actions(env)
        if action.mnemonic.startswith("Art")
    ]
    asserts.equals(env, ctx.attr.actions, got)
    asserts.equals(env, ctx.attr.files, _names(analysistest.target_under_test(env)[DefaultInfo].files))
    return analysistest.end(env)

actions_test = analysistest.make(_actions_test_impl, attrs = {
    "actions": attr.string_list(doc = "Each as MNEMONIC: INPUTS -> OUTPUTS, by base name and without profman."),
    "files": attr.string(doc = "The default outputs."),
})

def _script_test_impl(ctx):
    env = analysistest.begin(ctx)
    scripts = [action.content for action in analysistest.target_actions(env) if action.mnemonic == "FileWrite"]
    asserts.equals(env, ctx.attr.arguments, scripts[0].partition(" 'check' ")[2].strip())
    asserts.equals(env, ctx.attr.runfiles, _names(analysistest.target_under_test(env)[DefaultInfo].default_runfiles.files))
    return analysistest.end(env)

script_test = analysistest.make(_script_test_impl, attrs = {
    "arguments": attr.string(doc = "What follows `profman check` in the test's script."),
    "runfiles": attr.string(),
})

def _failure_test_impl(ctx):
    env = analysistest.begin(ctx)
    asserts.expect_failure(env, ctx.attr.message)
    return analysistest.end(env)

failure_test = analysistest.make(_failure_test_impl, expect_failure = True, attrs = {"message": attr.string()})

"""Rules for the end-to-end tests."""

load("//profman/bazel/private:profman.bzl", "shell_quote")

def _shell_test_impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    lines = ["#!/bin/sh", "set -ex"]
    runfiles = ctx.runfiles()
    for target, name in ctx.attr.files.items():
        info = target[DefaultInfo]
        lines.append("%s=./%s" % (name, shell_quote((info.files_to_run.executable or info.files.to_list()[0]).short_path)))
        runfiles = runfiles.merge_all([ctx.runfiles(transitive_files = info.files), info.default_runfiles])
    ctx.actions.write(script, "\n".join(lines + ctx.attr.commands) + "\n", is_executable = True)
    return [DefaultInfo(executable = script, runfiles = runfiles)]

shell_test = rule(
    doc = "Runs commands, with each of files in a variable. A target stands for its executable or its first file.",
    implementation = _shell_test_impl,
    test = True,
    attrs = {
        "commands": attr.string_list(),
        "files": attr.label_keyed_string_dict(allow_files = True),
    },
)

def _through_toolchain_impl(ctx):
    merged, profile, meta = [ctx.actions.declare_file(ctx.label.name + suffix) for suffix in [".txt", ".prof", ".profm"]]
    ctx.actions.run(
        executable = ctx.attr._merge[DefaultInfo].files_to_run,
        arguments = [ctx.actions.args().add_all(ctx.files.srcs, before_each = "--input").add("--output", merged)],
        inputs = ctx.files.srcs,
        outputs = [merged],
    )
    ctx.actions.run(
        executable = ctx.attr._profgen[DefaultInfo].files_to_run,
        arguments = ["bin", merged.path, "--apk", ctx.file.apk.path, "--output", profile.path, "--output-meta", meta.path],
        inputs = [merged, ctx.file.apk],
        outputs = [profile, meta],
    )
    return [DefaultInfo(files = depset([profile]))]

through_toolchain = rule(
    doc = "Makes a profile with the two tools, called as rules_android calls them.",
    implementation = _through_toolchain_impl,
    attrs = {
        "apk": attr.label(allow_single_file = True),
        "srcs": attr.label_list(allow_files = True),
        "_merge": attr.label(default = "//profman/bazel:merge_baseline_profiles_tool", cfg = "exec", executable = True),
        "_profgen": attr.label(default = "//profman/bazel:profgen", cfg = "exec", executable = True),
    },
)

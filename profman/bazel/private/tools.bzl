"""profman in the two shapes that rules_android's toolchain wants."""

load(":profman.bzl", "PROFMAN_ATTRS", "shell_quote")

def _profgen_tool_impl(ctx):
    profman = ctx.executable._profman
    link = ctx.actions.declare_file("profgen" + (".exe" if profman.extension == "exe" else ""))
    ctx.actions.symlink(output = link, target_file = profman, is_executable = True)
    return [DefaultInfo(executable = link)]

profgen_tool = rule(
    doc = "profman under the name that makes it take profgen's commands.",
    implementation = _profgen_tool_impl,
    executable = True,
    attrs = PROFMAN_ATTRS,
)

def _merge_tool_impl(ctx):
    profman = ctx.executable._profman
    script = ctx.actions.declare_file(ctx.label.name)
    path = shell_quote("%s/%s" % (ctx.workspace_name, profman.short_path))
    ctx.actions.write(script, '#!/bin/sh\nexec "$0.runfiles"/%s merge "$@"\n' % path, is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles([profman]))]

merge_tool = rule(
    doc = "Runs `profman merge` with its own arguments.",
    implementation = _merge_tool_impl,
    executable = True,
    attrs = PROFMAN_ATTRS,
)

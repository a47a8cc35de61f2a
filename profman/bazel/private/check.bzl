"""A test that wraps `profman check`."""

load(":mapping.bzl", "MAPPING_ATTRS", "mapping_of", "r8_mapping")
load(":profman.bzl", "PROFMAN_ATTRS", "shell_quote")

def _art_profile_test_impl(ctx):
    if not (0 <= ctx.attr.min_match and ctx.attr.min_match <= 100):
        fail("must be from 0 to 100, not %d" % ctx.attr.min_match, attr = "min_match")
    flags = [(name, f) for name, f in [("dm", ctx.file.dm), ("mapping", mapping_of(ctx))] if f] + [("rules", f) for f in ctx.files.rules]
    profman = ctx.executable._profman

    # With "./", no file's name is taken for a flag or looked up on PATH.
    words = ["./" + profman.short_path, "check", "./" + ctx.file.apk.short_path]
    words += ["--%s=%s" % (name, f.short_path) for name, f in flags]
    words += ["--%s=%d" % (name, n) for name, n in [("api", ctx.attr.api), ("min-match", ctx.attr.min_match)] if n]

    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(script, '#!/bin/sh\nexec %s "$@"\n' % " ".join([shell_quote(w) for w in words]), is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles([profman, ctx.file.apk] + [f for _, f in flags]))]

art_profile_test = rule(
    doc = "Fails if `profman check` has a finding.",
    implementation = _art_profile_test_impl,
    test = True,
    attrs = PROFMAN_ATTRS | MAPPING_ATTRS | {
        "api": attr.int(doc = "The one API level to judge for; by default all that the app runs on. Not for a library."),
        "apk": attr.label(doc = "The APK or AAB, or a library's AAR or JAR.", mandatory = True, allow_single_file = True, aspects = [r8_mapping]),
        "dm": attr.label(doc = "A .dm to be installed with it.", allow_single_file = True),
        "min_match": attr.int(doc = "The least percentage of the rules that must match."),
        "rules": attr.label_list(doc = "Rule files and AARs to check against it.", allow_files = True),
    },
)

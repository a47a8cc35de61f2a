"""A stand-in for rules_android's android_binary, which needs the Android SDK."""

def _copy(ctx, mnemonic, copies):
    ctx.actions.run_shell(
        command = 'while [ $# -gt 0 ]; do cp "$1" "$2" || exit; shift 2; done',
        arguments = [f.path for pair in copies.items() for f in reversed(pair)],
        inputs = copies.values(),
        outputs = copies.keys(),
        mnemonic = mnemonic,
    )

def _android_binary_impl(ctx):
    dexes = ctx.file.built
    if ctx.file.r8_writes:
        dexes = ctx.actions.declare_file(ctx.label.name + "_dexes.zip")
        _copy(ctx, "AndroidR8", {dexes: ctx.file.built, ctx.actions.declare_file(ctx.label.name + "_proguard.map"): ctx.file.r8_writes})
    _copy(ctx, "Package", {ctx.outputs.unsigned: dexes, ctx.outputs.signed: dexes})
    return [DefaultInfo(files = depset([ctx.outputs.unsigned, ctx.outputs.signed]))]

android_binary = rule(
    doc = "Has the real rule's shape: its APKs have labels, and its mapping is only an output of the AndroidR8 action.",
    implementation = _android_binary_impl,
    attrs = {
        "built": attr.label(doc = "The APK to give out.", allow_single_file = True),
        "r8_writes": attr.label(doc = "The mapping. Without one, R8 is off.", allow_single_file = True),
    },
    outputs = {"signed": "%{name}.apk", "unsigned": "%{name}_unsigned.apk"},
)

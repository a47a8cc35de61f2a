"""A rule that merges many profiles in shards."""

load(":profile.bzl", "ArtProfileInfo")
load(":profman.bzl", "PROFMAN_ATTRS", "add_flags", "run_profman")

# Starlark has no while loop. Each level at least halves the number of files.
_MOST_LEVELS = 32

def _merge(ctx, inputs, output, api = 0):
    listed = ctx.actions.args().add_all(inputs).use_param_file("@%s", use_always = True).set_param_file_format("multiline")
    run_profman(
        ctx,
        arguments = [add_flags(ctx.actions.args().add("merge"), apk = ctx.file.apk, api = api, output = output), listed],
        inputs = inputs + [ctx.file.apk],
        outputs = [output],
        mnemonic = "ArtProfileMerge",
        doing = "Merging %d files into" % len(inputs),
    )
    return output

def _art_profile_merge_impl(ctx):
    size = ctx.attr.shard_size
    if size < 2:
        fail("must be at least 2, not %d" % size, attr = "shard_size")
    files = depset(transitive = [
        depset([src[ArtProfileInfo].profile]) if ArtProfileInfo in src else src[DefaultInfo].files
        for src in ctx.attr.srcs
    ]).to_list()
    if not files:
        fail("has no files", attr = "srcs")

    for level in range(_MOST_LEVELS):
        if len(files) <= size:
            break
        shards = [files[start:start + size] for start in range(0, len(files), size)]
        files = [
            shard[0] if len(shard) == 1 else _merge(ctx, shard, ctx.actions.declare_file("%s.shards/%d-%d" % (ctx.label.name, level, i)))
            for i, shard in enumerate(shards)
        ]

    # Only the last step converts, so that no shard loses anything.
    return [DefaultInfo(files = depset([_merge(ctx, files, ctx.outputs.out, ctx.attr.api)]))]

art_profile_merge = rule(
    doc = "Merges profiles, or rule files, in a tree of actions that can run apart and be cached apart.",
    implementation = _art_profile_merge_impl,
    attrs = PROFMAN_ATTRS | {
        "api": attr.int(doc = "The API level whose format to write; by default the newest among the inputs."),
        "apk": attr.label(doc = "The app, for inputs whose formats lack facts that others need.", allow_single_file = True),
        "out": attr.output(doc = "The profile, .dm or rule file to write.", mandatory = True),
        "shard_size": attr.int(doc = "The most files that one action merges.", default = 200),
        "srcs": attr.label_list(doc = "Binary profiles and art_profile targets, or rule files and AARs.", mandatory = True, allow_files = True),
    },
)

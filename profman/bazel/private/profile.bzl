"""Rules that compile a profile, and that ship it."""

load(":mapping.bzl", "MAPPING_ATTRS", "mapping_of", "r8_mapping")
load(":profman.bzl", "PROFMAN_ATTRS", "add_flags", "run_profman")

ArtProfileInfo = provider(
    doc = "A profile as an app ships it.",
    fields = {
        "profile": "The baseline.prof file.",
        "meta": "Its baseline.profm file.",
    },
)

_FIRST_DM_API = 28

def _profile_of(target):
    """Returns the profile of an art_profile, or else the target's one file."""
    if ArtProfileInfo in target:
        return target[ArtProfileInfo].profile
    files = target[DefaultInfo].files.to_list()
    if len(files) != 1:
        fail("%s must be an art_profile or a single file, but it has %d files" % (target.label, len(files)))
    return files[0]

def _apk_attr(doc, aspects = []):
    return attr.label(doc = doc, mandatory = True, allow_single_file = True, aspects = aspects)

def _art_profile_impl(ctx):
    profile = ctx.actions.declare_file(ctx.label.name + "/baseline.prof")
    meta = ctx.actions.declare_file(ctx.label.name + "/baseline.profm")
    mapping = mapping_of(ctx)
    args = ctx.actions.args().add("compile").add_all(ctx.files.srcs)
    run_profman(
        ctx,
        arguments = [add_flags(args, apk = ctx.file.apk, mapping = mapping, output = profile, meta = meta)],
        inputs = ctx.files.srcs + [ctx.file.apk, mapping],
        outputs = [profile, meta],
        mnemonic = "ArtProfileCompile",
        doing = "Compiling",
    )
    return [DefaultInfo(files = depset([profile, meta])), ArtProfileInfo(profile = profile, meta = meta)]

art_profile = rule(
    doc = "Compiles rules against a built app, into NAME/baseline.prof and NAME/baseline.profm.",
    implementation = _art_profile_impl,
    attrs = PROFMAN_ATTRS | MAPPING_ATTRS | {
        "apk": _apk_attr("The APK or AAB.", aspects = [r8_mapping]),
        "srcs": attr.label_list(doc = "Rule files and AARs.", mandatory = True, allow_empty = False, allow_files = True),
    },
    provides = [ArtProfileInfo],
)

def _art_dex_metadata_impl(ctx):
    if ctx.attr.api < _FIRST_DM_API:
        fail("API level %d installs no .dm; that starts with %d" % (ctx.attr.api, _FIRST_DM_API), attr = "api")
    apk = ctx.file.apk
    profile = _profile_of(ctx.attr.profile) if ctx.attr.profile else apk

    # Android pairs the two by name.
    dm = ctx.actions.declare_file("%s/%s.dm" % (ctx.label.name, apk.basename.removesuffix("." + apk.extension)))
    run_profman(
        ctx,
        arguments = [add_flags(ctx.actions.args().add("convert").add(profile), apk = apk, api = ctx.attr.api, output = dm)],
        inputs = [profile, apk],
        outputs = [dm],
        mnemonic = "ArtDexMetadata",
        doing = "Making",
    )
    return [DefaultInfo(files = depset([dm]))]

art_dex_metadata = rule(
    doc = "Makes the .dm to install beside an APK, as NAME/APK_NAME.dm.",
    implementation = _art_dex_metadata_impl,
    attrs = PROFMAN_ATTRS | {
        "api": attr.int(doc = "The device's API level.", mandatory = True),
        "apk": _apk_attr("The APK that will be installed."),
        "profile": attr.label(doc = "An art_profile or any binary profile; by default the APK's own.", allow_files = True),
    },
)

def _art_profile_embed_impl(ctx):
    profile = _profile_of(ctx.attr.profile)
    out = ctx.actions.declare_file("%s.%s" % (ctx.label.name, ctx.file.apk.extension))
    run_profman(
        ctx,
        arguments = [add_flags(ctx.actions.args().add_all(["embed", ctx.file.apk, profile]), output = out)],
        inputs = [ctx.file.apk, profile],
        outputs = [out],
        mnemonic = "ArtProfileEmbed",
        doing = "Embedding a profile in",
    )
    return [DefaultInfo(files = depset([out]))]

art_profile_embed = rule(
    doc = "Copies an app with a profile in it, as NAME.apk or NAME.aab. The copy is unsigned.",
    implementation = _art_profile_embed_impl,
    attrs = PROFMAN_ATTRS | {
        "apk": _apk_attr("The APK or AAB."),
        "profile": attr.label(doc = "An art_profile or any binary profile.", mandatory = True, allow_files = True),
    },
)

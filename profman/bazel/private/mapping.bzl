"""Finds R8's mapping for an app.

With R8, rules_android gives the mapping no label and puts it in no provider. It is
only an output of the action that runs R8, where an aspect can see it.
"""

_R8MappingInfo = provider(doc = "The mapping of a target that R8 shrank.", fields = ["file"])

def _r8_mapping_impl(target, ctx):
    for action in target.actions:
        if action.mnemonic == "AndroidR8":
            mappings = [f for f in action.outputs.to_list() if f.extension == "map"]
            return [_R8MappingInfo(file = mappings[0])] if mappings else []

    # A rule that copies an app, as art_profile_embed does, keeps its code.
    original = getattr(ctx.rule.attr, "apk", None)
    return [original[_R8MappingInfo]] if type(original) == "Target" and _R8MappingInfo in original else []

r8_mapping = aspect(
    doc = "For an attribute that names an android_binary or one of its APKs.",
    implementation = _r8_mapping_impl,
    apply_to_generating_rules = True,
    attr_aspects = ["apk"],
)

MAPPING_ATTRS = {
    "mapping": attr.label(
        doc = "R8's mapping, or the android_binary that R8 shrank; by default the one that made apk.",
        allow_files = True,
        aspects = [r8_mapping],
    ),
}

def mapping_of(ctx):
    """Finds the mapping for a rule that has MAPPING_ATTRS, and r8_mapping on its apk.

    Args:
      ctx: The rule's context.

    Returns:
      A file, or None.
    """
    source = ctx.attr.mapping or ctx.attr.apk
    if _R8MappingInfo in source:
        return source[_R8MappingInfo].file
    if not ctx.attr.mapping:
        return None
    if len(ctx.files.mapping) != 1:
        fail("%s must be a single file, or an android_binary for which R8 writes a mapping" % source.label, attr = "mapping")
    return ctx.files.mapping[0]

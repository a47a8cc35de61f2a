"""How the rules run profman."""

PROFMAN_ATTRS = {
    "_profman": attr.label(
        default = Label("//profman/bazel:profman"),
        allow_single_file = True,
        cfg = "exec",
        executable = True,
    ),
}

# Bazel shows whatever an action prints, so the summary appears only on failure.
_QUIETLY = 'summary=$("$@") || { code=$?; printf "%s\\n" "$summary" >&2; exit $code; }'

def run_profman(ctx, *, arguments, inputs, outputs, mnemonic, doing):
    """Declares an action that runs profman.

    Args:
      ctx: The context of a rule that has PROFMAN_ATTRS.
      arguments: A list of Args.
      inputs: A list of files, in which None is skipped.
      outputs: A list of files.
      mnemonic: The action's mnemonic.
      doing: The start of its progress message.
    """
    ctx.actions.run_shell(
        command = _QUIETLY,
        arguments = [ctx.actions.args().add(ctx.executable._profman)] + arguments,
        tools = [ctx.executable._profman],
        inputs = [f for f in inputs if f],
        outputs = outputs,
        mnemonic = mnemonic,
        progress_message = doing + " %{output}",
    )

def add_flags(args, **flags):
    """Adds --NAME VALUE to args for each flag that has a value, and returns args."""
    return args.add_all([word for name, value in flags.items() if value for word in ("--" + name, value)])

def shell_quote(word):
    """Returns word as a POSIX shell must be given it."""
    return "'" + word.replace("'", "'\\''") + "'"

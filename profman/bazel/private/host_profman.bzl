"""A profman for modules, which lack the Go rules that WORKSPACE sets up."""

# Only under Bzlmod does a label print with two at signs.
DEFAULT_PROFMAN = "@host_profman//:profman" if str(Label("//:go.mod")).startswith("@@") else "//profman"

_SOURCES = ["go.mod", "go.sum", "internal", "jitsim", "libprofile", "profman"]

def _host_profman_impl(ctx):
    go = ctx.which("go")
    if not go:
        fail("building profman needs Go on PATH. Install Go, or name a binary with --@artprof//profman/bazel:profman=LABEL")
    root = ctx.path(Label("//:go.mod")).dirname
    for name in _SOURCES:
        source = root.get_child(name)
        (ctx.watch_tree if source.is_dir else ctx.watch)(source)

    ctx.report_progress("Building profman")
    result = ctx.execute(
        [go, "build", "-trimpath", "-buildvcs=false", "-o", "%s/" % ctx.path("bin"), "./profman"],
        environment = {"CGO_ENABLED": "0", "GOARCH": "", "GOOS": "", "GOWORK": "off"},
        working_directory = str(root),
    )
    if result.return_code:
        fail("go build ./profman:\n" + result.stderr)
    ctx.file("BUILD.bazel", 'alias(name = "profman", actual = glob(["bin/*"])[0], visibility = ["//visibility:public"])\n')

host_profman = repository_rule(
    doc = "Builds profman for this machine, with the go command on PATH.",
    implementation = _host_profman_impl,
)

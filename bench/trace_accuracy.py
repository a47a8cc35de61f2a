#!/usr/bin/env python3
"""Measures how far `jitsim replay` of a trace is from the exact run that wrote it.

usage: bench/trace_accuracy.py JITSIM [DEX...]

Each DEX has a class Main. Without any, it uses the project's own workloads. Runs in which
nothing is compiled are left out, since a trace gets those right for free.
"""

import json
import pathlib
import statistics
import subprocess
import sys
import tempfile

ROOT = pathlib.Path(__file__).parent.parent
PROGRAMS = ROOT / "conformance/testdata/run/programs"
OWN = [
    [ROOT / "examples/inline-caches/Shapes.dex", "Shapes"],
    [PROGRAMS / "Sites.dex", "Sites"],
    *([PROGRAMS / "Workloads.dex", "Workloads", name, "100"] for name in ("calls", "allocation", "arrays", "library")),
]
TIERS = ("baseline", "optimized", "osr")


def compare(jitsim, art, program):
    """Returns the reports of a run and of its trace."""
    with tempfile.TemporaryDirectory() as folder:
        options, trace = ["--art", art, "--json"], f"{folder}/run.trace"
        run = subprocess.run([jitsim, "run", *program, *options, "--trace-out", trace], check=True, capture_output=True)
        replay = subprocess.run([jitsim, "replay", trace, "--apk", program[0], *options], check=True, capture_output=True)
    # The report follows whatever the program wrote to standard error.
    return json.loads(run.stderr[run.stderr.rindex(b'{\n  "model"') :]), json.loads(replay.stdout)


def jit_share(report):
    return next(tier["jit"] for tier in report["tiers"] if tier["measure"] == "calls")


def summarize(pairs):
    if not pairs:
        print("  nothing was compiled")
        return

    def totals(side, value):
        low, high = (sum(value(pair[side])[end] for pair in pairs) for end in ("low", "high"))
        return f"{low}" if low == high else f"{low} to {high}"

    shares = [(jit_share(run)["low"], jit_share(replay)) for run, replay in pairs]
    errors = [abs(exact - (guess["low"] + guess["high"]) / 2) for exact, guess in shares]
    inside = sum(guess["low"] - 0.05 <= exact <= guess["high"] + 0.05 for exact, guess in shares)
    widths = [guess["high"] - guess["low"] for _, guess in shares]
    print(f"  JIT share of calls: inside the range in {inside} of {len(pairs)} runs; mean width {statistics.mean(widths):.1f} points")
    print(f"  error of its middle: mean {statistics.mean(errors):.1f} points, worst {max(errors):.1f}")
    for name, value in {
        "hot methods": lambda report: report["saver"]["hot_methods"],
        "OSR compilations": lambda report: report["jit"]["osr"],
        "inline caches": lambda report: dict.fromkeys(("low", "high"), report["saver"]["inline_caches"]),
    }.items():
        print(f"  {name}: {totals(0, value)} exact, {totals(1, value)} from the trace")


def main(jitsim, *dexes):
    for art in ("16", "11"):
        pairs = [compare(jitsim, art, program) for program in [[dex, "Main"] for dex in dexes] or OWN]
        print(f"ART {art}")
        summarize([pair for pair in pairs if any(pair[0]["jit"][tier]["low"] for tier in TIERS)])


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(*sys.argv[1:])

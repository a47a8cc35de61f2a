#!/usr/bin/env python3
"""Times `jitsim run` against `java -Xint` on the same workloads.

usage: bench/interpreter.py JITSIM [ROUNDS]

Each figure is the least CPU time (user and system) of three whole runs, start-up included, taken in turn.
"""

import pathlib
import resource
import subprocess
import sys
import tempfile

SOURCE = pathlib.Path(__file__).parent.parent / "conformance/testdata/run/programs/Workloads.java"
WORKLOADS = ("calls", "allocation", "arrays", "library")


def cpu_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(command):
    start = cpu_time()
    output = subprocess.run(command, check=True, capture_output=True).stdout
    return cpu_time() - start, output


def main(jitsim, rounds="1500"):
    with tempfile.TemporaryDirectory() as classes:
        subprocess.run(["javac", "--release", "8", "-d", classes, SOURCE], check=True)
        commands = ([jitsim, "run", SOURCE.with_suffix(".dex")], ["java", "-Xint", "-cp", classes])
        print(f"{'workload':12}{'jitsim':>8}{'java -Xint':>12}{'ratio':>7}")
        for name in WORKLOADS:
            runs = [timed([*command, "Workloads", name, rounds]) for _ in range(3) for command in commands]
            if len({output for _, output in runs}) != 1:
                sys.exit(f"{name}: jitsim and java print different results")
            ours, theirs = min(runs[0::2])[0], min(runs[1::2])[0]
            print(f"{name:12}{ours:7.2f}s{theirs:11.2f}s{ours / theirs:7.2f}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])

#!/usr/bin/env python3
"""Time profman's commands on an app that large_app.py wrote, as ratios to `compile`.

The commands run in turn, as whole processes. Each figure is the median of the runs. It needs GNU time.
"""
import argparse
import pathlib
import statistics
import subprocess
import tempfile
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    mib: float


class Job(NamedTuple):
    command: list[str]
    exit_code: int = 0


def measure(job: Job, work: pathlib.Path) -> Cost:
    start = time.perf_counter()
    # GNU time measures memory: a child of this script would inherit the script's own peak.
    done = subprocess.run(["time", "-q", "-f%M", "-opeak", *job.command], cwd=work,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if done.returncode != job.exit_code:
        raise SystemExit(f"{' '.join(job.command)}: exit code {done.returncode}\n{done.stderr}")
    return Cost(seconds, int((work / "peak").read_text()) / 1024)


def prepare(profman: str, app: pathlib.Path, work: pathlib.Path) -> dict[str, Job]:
    """Give both builds a profile, and return the jobs."""
    for path in app.iterdir():
        (work / path.name).symlink_to(path)
    for n in "12":
        measure(Job([profman, "embed", f"v{n}.apk", "rules.txt", f"--mapping=v{n}.map", f"-op{n}.apk"]), work)

    def job(line: str, exit_code: int = 0) -> Job:
        return Job([profman, *line.split()], exit_code)

    # The largest app's profile is over the size limit of Android 15 and earlier.
    return {
        "compile": job("compile rules.txt --apk v1.apk --mapping v1.map --api 36 -o out.prof"),
        "wildcards": job("compile wildcards.txt --apk v1.apk --mapping v1.map --api 36 -o out.prof"),
        "check": job("check p1.apk --mapping v1.map --rules rules.txt --api 36"),
        "report": job("report p1.apk --mapping v1.map --api 36 -o out.html"),
        "show": job("show p1.apk --mapping v1.map --rules"),
        "diff": job("diff p1.apk p2.apk --mapping-a v1.map --mapping-b v2.map --content-only"),
        "migrate": job("migrate p1.apk --from v1.apk --from-mapping v1.map --to v2.apk --to-mapping v2.map --api 36 -o out.prof"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profman", type=pathlib.Path)
    parser.add_argument("app", type=pathlib.Path, help="the folder that large_app.py wrote")
    parser.add_argument("--profgen", type=pathlib.Path, help="also time Google's profgen")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="profman-bench-") as folder:
        work = pathlib.Path(folder)
        jobs = prepare(str(options.profman.resolve()), options.app.resolve(), work)
        if options.profgen:
            arguments = "bin rules.txt --apk v1.apk --map v1.map --output ./profgen.prof"
            jobs["profgen"] = Job([str(options.profgen.resolve()), *arguments.split()])
        rounds = [{name: measure(job, work) for name, job in jobs.items()} for _ in range(options.runs)]
    costs = {name: Cost(statistics.median(r[name].seconds for r in rounds), statistics.median(r[name].mib for r in rounds))
             for name in jobs}
    base = costs["compile"]
    print(f"{'work':10}{'seconds':>9}{'MiB':>7}{'time':>8}{'memory':>8}")
    for name, cost in costs.items():
        print(f"{name:10}{cost.seconds:9.2f}{cost.mib:7.0f}{cost.seconds / base.seconds:7.2f}x{cost.mib / base.mib:7.2f}x")


if __name__ == "__main__":
    main()

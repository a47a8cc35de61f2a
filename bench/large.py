#!/usr/bin/env python3
"""Time profman's commands on apps that large_app.py wrote, as ratios to `compile`.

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


Job = list[str]  # a command line


def measure(job: Job, work: pathlib.Path) -> Cost:
    start = time.perf_counter()
    # GNU time measures memory: a child of this script would inherit the script's own peak.
    done = subprocess.run(["time", "-q", "-f%M", "-opeak", *job], cwd=work,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{' '.join(job)}: exit code {done.returncode}\n{done.stderr}")
    return Cost(seconds, int((work / "peak").read_text()) / 1024)


def prepare(profman: pathlib.Path, profgen: pathlib.Path | None, app: pathlib.Path, work: pathlib.Path) -> dict[str, Job]:
    """Give both builds a profile, and return the jobs."""
    def job(line: str, program: pathlib.Path = profman) -> Job:
        return [str(program.resolve()), *line.split()]

    for name in ["v1.apk", "v1.map", "v2.apk", "v2.map", "rules.txt", "wildcards.txt"]:
        (work / name).symlink_to(app / name)
    for n in "12":
        measure(job(f"embed v{n}.apk rules.txt --mapping v{n}.map -o p{n}.apk"), work)
    # The largest app's profile is over the size limit of Android 15 and earlier.
    jobs = {
        "compile": job("compile rules.txt --apk v1.apk --mapping v1.map --api 36 -o out.prof"),
        "wildcards": job("compile wildcards.txt --apk v1.apk --mapping v1.map --api 36 -o out.prof"),
        "check": job("check p1.apk --mapping v1.map --rules rules.txt --api 36"),
        "report": job("report p1.apk --mapping v1.map --api 36 -o out.html"),
        "show": job("show p1.apk --mapping v1.map --rules"),
        "diff": job("diff p1.apk p2.apk --mapping-a v1.map --mapping-b v2.map --content-only"),
        "migrate": job("migrate p1.apk --from v1.apk --from-mapping v1.map --to v2.apk --to-mapping v2.map --api 36 -o out.prof"),
    }
    if profgen:
        jobs["profgen"] = job("bin rules.txt --apk v1.apk --map v1.map --output ./profgen.prof", profgen)
    return jobs


def median(costs: list[Cost]) -> Cost:
    return Cost(statistics.median(c.seconds for c in costs), statistics.median(c.mib for c in costs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("profman", type=pathlib.Path)
    parser.add_argument("apps", type=pathlib.Path, nargs="+", help="folders that large_app.py wrote")
    parser.add_argument("--profgen", type=pathlib.Path, help="also time Google's profgen")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    costs: dict[tuple[pathlib.Path, str], list[Cost]] = {}
    with tempfile.TemporaryDirectory(prefix="profman-bench-") as folder:
        works = {app: pathlib.Path(tempfile.mkdtemp(dir=folder)) for app in options.apps}
        jobs = {app: prepare(options.profman, options.profgen, app.resolve(), work) for app, work in works.items()}
        for _ in range(options.runs):
            for name in jobs[options.apps[0]]:
                for app, work in works.items():
                    costs.setdefault((app, name), []).append(measure(jobs[app][name], work))
    for app in options.apps:
        base = median(costs[app, "compile"])
        print(f"{app.name:10}{'seconds':>9}{'MiB':>7}{'time':>8}{'memory':>8}")
        for name in jobs[app]:
            cost = median(costs[app, name])
            print(f"{name:10}{cost.seconds:9.3f}{cost.mib:7.0f}{cost.seconds / base.seconds:7.2f}x{cost.mib / base.mib:7.2f}x")


if __name__ == "__main__":
    main()

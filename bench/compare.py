#!/usr/bin/env python3
"""Time a profman against AOSP's on the same work, and check that their results agree.

The APK is the 16-dex one in the npm package appium-uiautomator2-server@10.6.6. The peer makes
every other input from it, with fixed seeds. The two tools run in turn, as whole processes.
Speed-up is the median of the pairwise wall-time ratios; memory is the ratio of peak resident sizes.
It needs GNU time, and npm unless --apk names an APK.
"""
import argparse
import math
import pathlib
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time

sys.dont_write_bytecode = True
import profdecode  # noqa: E402

PACKAGE = "appium-uiautomator2-server@10.6.6"
APK = ["--apk=base.apk", "--dex-location=base.apk"]
DISTINCT, FLEET, BOOT = 20, 300, 10


def fetch_apk(work):
    """Return the bytes of the largest APK in PACKAGE."""
    packed = subprocess.run(["npm", "pack", "--silent", PACKAGE], cwd=work, check=True,
                            capture_output=True, text=True).stdout.split()[-1]
    with tarfile.open(work / packed) as tar:
        member = max((m for m in tar if m.name.endswith(".apk")), key=lambda m: m.size)
        return tar.extractfile(member).read()


def prepare(work, peer, android11, apk):
    """Fill work with the inputs."""
    def run(*args):
        return subprocess.run([peer, *args], cwd=work, check=True, capture_output=True).stdout

    def generate(name, percent, seed):
        run(f"--generate-test-profile={name}", f"--generate-test-profile-seed={seed}",
            f"--generate-test-profile-method-percentage={percent}",
            f"--generate-test-profile-class-percentage={percent}", *APK)
        return run("--dump-classes-and-methods", f"--profile-file={name}", *APK)

    (work / "base.apk").write_bytes(apk.read_bytes() if apk else fetch_apk(work))

    # Keep only rules that survive a round trip, so that neither tool spends its time on warnings.
    (work / "draft.txt").write_bytes(generate("app.prof", 30, 1))
    run("--create-profile-from=draft.txt", "--reference-profile-file=app.prof", *APK)
    rules = run("--dump-classes-and-methods", "--profile-file=app.prof", *APK)
    (work / "rules.txt").write_bytes(rules)

    for i in range(DISTINCT):
        text = generate(f"device{i}.prof", 5, 100 + i)
        if i < BOOT and android11:
            shutil.copyfile(work / f"device{i}.prof", work / f"boot{i}.prof")
        elif i < BOOT:
            (work / "draft.txt").write_bytes(text)
            run("--create-profile-from=draft.txt", "--output-profile-type=boot",
                f"--reference-profile-file=boot{i}.prof", *APK)
    for i in range(DISTINCT, FLEET):
        shutil.copyfile(work / f"device{i % DISTINCT}.prof", work / f"device{i}.prof")


WORKLOADS = {
    "create": ["--create-profile-from=rules.txt", "--reference-profile-file=out", *APK],
    "dump": ["--dump-classes-and-methods", "--profile-file=app.prof", *APK],
    "merge": ["--force-merge", "--reference-profile-file=out",
              *(f"--profile-file=device{i}.prof" for i in range(FLEET))],
    "boot": ["--generate-boot-image-profile", "--method-threshold=50", "--out-profile-path=out",
             *(f"--profile-file=boot{i}.prof" for i in range(BOOT)), *APK],
    "rekey": ["--copy-and-update-profile-key", "--profile-file=app.prof",
              "--reference-profile-file=out", "--apk=base.apk", "--dex-location=renamed.apk"],
}


def measure(command, work):
    """Run once. Return wall seconds, peak MiB and the result in a comparable form."""
    (work / "out").write_bytes(b"")
    with open(work / "stdout", "wb") as stdout:
        start = time.perf_counter()
        # GNU time measures memory: a child of this script would inherit the script's own peak.
        subprocess.run(["time", "-f%M", "-opeak", *command], cwd=work, stdout=stdout,
                       stderr=subprocess.DEVNULL, check=True)
        wall = time.perf_counter() - start
    return wall, int((work / "peak").read_text()) / 1024, \
        (work / "out").read_bytes() or (work / "stdout").read_bytes()


def content(result):
    if not result.startswith(profdecode.MAGIC):
        return result
    return sorted(profdecode.decode(result)["dex"], key=lambda dex: dex["key"])


def compare(ours, peer, names, runs, work):
    """Time each named workload and print the table."""
    print(f"{'work':8}{'ours ms':>9}{'peer ms':>9}{'speed-up':>10}{'ours MiB':>10}{'peer MiB':>10}")
    speedups, memory = [], []
    for name in names:
        pairs = [(measure(ours + WORKLOADS[name], work), measure([peer] + WORKLOADS[name], work))
                 for _ in range(runs)]
        (_, our_mib, got), (_, peer_mib, want) = pairs[-1]
        if not want or content(got) != content(want):
            sys.exit(f"{name}: the two results differ")
        speedups.append(statistics.median(b[0] / a[0] for a, b in pairs))
        memory.append(our_mib / peer_mib)
        our_ms, peer_ms = (1000 * statistics.median(p[i][0] for p in pairs) for i in (0, 1))
        print(f"{name:8}{our_ms:9.0f}{peer_ms:9.0f}{speedups[-1]:9.2f}x{our_mib:10.0f}{peer_mib:10.0f}")
    mean = math.exp(statistics.fmean(map(math.log, speedups)))
    print(f"speed-up {mean:.1f} (geometric mean), least {min(speedups):.1f}, "
          f"worst memory ratio {max(memory):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tool")
    parser.add_argument("peer", help="AOSP's profman")
    parser.add_argument("--android11", action="store_true",
                        help="the peer is Android 11's; the tool is given --compat=android11")
    parser.add_argument("--apk", type=pathlib.Path, help="time this APK instead")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=WORKLOADS, action="append")
    options = parser.parse_args()
    tool, peer = (str(pathlib.Path(p).resolve()) for p in (options.tool, options.peer))
    ours = [tool, "--compat=android11"] if options.android11 and tool != peer else [tool]
    with tempfile.TemporaryDirectory(prefix="profman-bench-") as tmp:
        work = pathlib.Path(tmp)
        prepare(work, peer, options.android11, options.apk)
        compare(ours, peer, options.only or WORKLOADS, options.runs, work)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Rebuild the archives and mapping-v2.txt. Needs `smali` and `javac` on PATH.

Golden files hold the CRCs of the committed dex files (smali 2.5.2), so a rebuild that
changes one byte of a dex invalidates them.
"""
import io
import os
import pathlib
import re
import subprocess
import tempfile
import zipfile

HERE = pathlib.Path(__file__).resolve().parent
EMBEDDED_MAPPING = "BUNDLE-METADATA/com.android.tools.build.obfuscation/proguard.map"
CLASSES = "abcdefgh"


def archive(entries):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as zipped:
        for name, data in entries.items():
            zipped.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def obfuscate_again(text):
    """Give every obfuscated class the name that another one had."""
    def rename(match):
        return match[1] + CLASSES[(CLASSES.index(match[2]) + 3) % len(CLASSES)]
    return re.sub(r"(Lo/|-> o\.)([a-h])(?=[;:])", rename, text).replace("7ea0001", "7ea0002")


def assemble(edit):
    dexes = {}
    for folder in sorted((HERE / "smali").iterdir()):
        with tempfile.TemporaryDirectory() as tmp:
            tmp = pathlib.Path(tmp)
            for source in folder.iterdir():
                (tmp / source.name).write_text(edit(source.read_text()))
            sources = sorted(tmp.iterdir())
            subprocess.run(["smali", "assemble", "-j", "1", "-o", tmp / "out.dex", *sources], check=True)
            dexes[folder.name + ".dex"] = (tmp / "out.dex").read_bytes()
    return dexes


def compile_java():
    with tempfile.TemporaryDirectory() as tmp:
        subprocess.run(["javac", "--release", "8", "-encoding", "UTF-8", "-d", tmp, HERE / "java/tea/Main.java"],
                       check=True, env={**os.environ, "LC_ALL": "C.UTF-8"})
        classes = sorted(pathlib.Path(tmp).rglob("*.class"))
        return archive({path.relative_to(tmp).as_posix(): path.read_bytes() for path in classes})


def main():
    mapping = (HERE / "mapping.txt").read_text(encoding="utf-8")
    dexes = assemble(str)
    jar = compile_java()
    outputs = {
        "app.apk": archive(dexes),
        "app.aab": archive({"BundleConfig.pb": b"", EMBEDDED_MAPPING: mapping,
                            **{"base/dex/" + name: data for name, data in dexes.items()}}),
        "app-v2.apk": archive(assemble(obfuscate_again)),
        "mapping-v2.txt": obfuscate_again(mapping).encode(),
        "original.jar": jar,
        "original.aar": archive({"AndroidManifest.xml": '<manifest package="tea"/>\n', "classes.jar": jar,
                                 "baseline-prof.txt": (HERE / "rules.txt").read_bytes()}),
    }
    for name, data in outputs.items():
        (HERE / name).write_bytes(data)


if __name__ == "__main__":
    main()

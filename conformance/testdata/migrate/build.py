#!/usr/bin/env python3
"""Rebuild the later versions of the obfuscated example app, and one's mapping. Needs `smali` on PATH.

Each is conformance/obfuscated/smali with some edits. A class lies in the dex file
named by its folder, or by the "# DEX" line above it in an edit's extra classes.
"""
import pathlib
import re
import subprocess
import tempfile
import zipfile

HERE = pathlib.Path(__file__).resolve().parent
SMALI = HERE / "../../obfuscated/smali"


def method(header, *lines, registers=4):
    return "\n".join([".method public " + header, f".registers {registers}", *lines, ".end method\n"])


def lambda_class(dex, number, body):
    name = f"Ltea/Pot$$ExternalSyntheticLambda{number};"
    return (f"# {dex}\n.class public final synthetic {name}\n.super Ljava/lang/Object;\n.implements Ljava/lang/Runnable;\n"
            + method("constructor <init>()V", "invoke-direct {p0}, Ljava/lang/Object;-><init>()V", "return-void")
            + method("run()V", f"invoke-static {{}}, Ltea/Pot;->{body}()V", "return-void"))


def pot(dex, lambdas, calls):
    """tea.Pot as D8 would write it. lambdas lists (creator, what the lambda prints)."""
    text, classes, creators = "", "", {}
    for number, (creator, word) in enumerate(lambdas):
        body, name = f"lambda${creator}${number}", f"Ltea/Pot$$ExternalSyntheticLambda{number};"
        text += method(f"static synthetic {body}()V", f'const-string v0, "{word}"',
                       "invoke-static {v0}, Ljava/lang/System;->getProperty(Ljava/lang/String;)Ljava/lang/String;", "return-void")
        classes += lambda_class(dex, number, body)
        creators.setdefault(creator, []).extend([f"new-instance v0, {name}", f"invoke-direct {{v0}}, {name}-><init>()V",
                                                 "invoke-interface {v0}, Ljava/lang/Runnable;->run()V"])
    for creator, lines in creators.items():
        text += method(f"static {creator}()V", *lines, "return-void")
    for name, receivers in calls.items():
        lines = [f"invoke-interface {{{r}}}, Ljava/lang/Runnable;->run()V" if r else "const/16 v0, 1" for r in receivers]
        text += method(f"static {name}(Ljava/lang/Runnable;Ljava/lang/Runnable;)V", *lines, "return-void")
    return f"# {dex}\n.class public Ltea/Pot;\n.super Ljava/lang/Object;\n{text}{classes}"


def patch(text):
    return text.replace("const/16 v0, 100", "nop\nconst/16 v0, 95")


def shift(text):
    """A new method takes the name c, so whistle, which had it, becomes e."""
    text = text.replace("Lo/c;->c()V", "Lo/c;->e()V")
    return text.replace(".method public final c()V", method("final c()V", "return-void") + ".method public final e()V")


def run_r8_again(text):
    """The same patch, but the map id says that R8 gave out the names afresh."""
    return patch(text).replace("7ea0001", "7ea0003")


def rewrite(text):
    """Every method gets another register, so none is as it was. The names and the map id stay."""
    return re.sub(r"(?<=\.registers )\d+", lambda m: str(int(m[0]) + 1), text)


def dictionary(turn):
    """An obfuscator that takes its class names from a list of words."""
    words = "Almond Barley Clover Damson Endive Fennel Ginger Hyssop".split()
    return lambda text: re.sub(r"Lo/([a-h]);", lambda m: f"Lherbs/{words[(ord(m[1]) + turn) % 8]};", text)


def hand_over(text):
    """Lambda1 leaves descale, and main gets a lambda with the same code, which has its name."""
    made = "    new-instance v0, Lo/g;\n    invoke-direct {v0}, Lo/g;-><init>()V\n    invoke-virtual {v0}, Lo/g;->run()V\n"
    first = "    new-instance v0, Lo/c;\n"
    return text.replace(made, "").replace(first, made + first).replace("7ea0001", "7ea0004")


def cut(text, start, end):
    """Return text without the part from start to end, and that part."""
    found = re.search(re.escape(start) + ".*?" + re.escape(end), text, re.S)
    return (text.replace(found[0], ""), found[0]) if found else (text, "")


def rearrange(text):
    """What R8 might make of the next release. Each edit has its counterpart in rearrange_mapping."""
    text, _ = cut(text, ".method public static d(I)", ".end method")  # describe moves from Kettle to Thé
    text = text.replace("Lo/c;->d(I)", "Lo/h;->d(I)")
    if ".class public final Lo/h;" in text:
        text += cut((SMALI / "classes/Kettle.smali").read_text(), ".method public static d(I)", ".end method")[1]
    text, _ = cut(text, ".method public final b(I)I", ".end method")  # boil is inlined into main
    text = text.replace("invoke-virtual {v0, v1}, Lo/c;->b(I)I", "invoke-static {v1, v1}, Ljava/lang/Math;->min(II)I")
    text = text.replace("Ljava/lang/System;->gc()V", "Ljava/lang/Thread;->yield()V")  # Lambda1 and the outline change
    text = text.replace("StringBuilder;->append(I)", "StringBuilder;->appendCodePoint(I)")
    return text.replace("7ea0001", "7ea0005")


def rearrange_mapping(text):
    text, describe = cut(text, "    1:1:java.lang.String tea.Labels.describe", "-> d\n")
    text = text.replace("tea.Units ->", describe + "tea.Units ->")
    text, _ = cut(text, "    1:1:int clamp", ":29:29 -> b\n")
    last = "    3:3:void main(java.lang.String[]):8:8 -> main\n"
    text = text.replace(last, last + "    4:4:int tea.Kettle.boil(int,java.lang.String):29:29 -> main\n"
                        "    4:4:void main(java.lang.String[]):9 -> main\n")
    for before, after in [("Lambda1", "Lambda2"), ("descale$1", "descale$2"), ("Kettle$$External", "Thé$$External"), ("7ea0001", "7ea0005")]:
        text = text.replace(before, after)
    return text


BUILDS = {
    "patched.apk": (patch, ""),
    "shifted.apk": (shift, ""),
    "rebuilt.apk": (run_r8_again, ""),
    "rewritten.apk": (rewrite, ""),
    "words-v1.apk": (dictionary(0), ""),
    "words-v2.apk": (dictionary(3), ""),
    "handed-over.apk": (hand_over, ""),
    "rearranged.apk": (rearrange, ""),
    # From one to the next, Pot moves to the other dex file; a lambda comes before
    # "steep", one is edited, and one of two equal ones goes; and calls move.
    "pot-v1.apk": (str, pot("classes", [("brew", "steep"), ("brew", "stir"), ("fill", "rinse"), ("empty", "rinse"),
                                        ("warm", "wait"), ("warm", "wait")],
                            {"swap": ["p0", "p1"], "pad": ["p0", "p0"], "trim": ["p0", "p0"], "other": ["p0"]})),
    "pot-v2.apk": (str, pot("classes2", [("brew", "weigh"), ("brew", "steep"), ("brew", "shake"), ("empty", "rinse"),
                                         ("fill", "rinse"), ("warm", "wait")],
                            {"swap": ["p1", "p0"], "pad": ["", "p0", "", "p0"], "trim": ["p0"], "other": ["p1"]})),
}


def build(apk, edit, extra):
    sources = {folder.name: [edit(path.read_text()) for path in sorted(folder.iterdir())] for folder in sorted(SMALI.iterdir())}
    for dex, text in re.findall(r"# (\w+)\n([^#]+)", extra):
        sources[dex].append(text)
    with zipfile.ZipFile(HERE / apk, "w") as archive:
        for dex, texts in sources.items():
            with tempfile.TemporaryDirectory() as tmp:
                paths = [pathlib.Path(tmp, f"{n:03}.smali") for n in range(len(texts))]
                for path, text in zip(paths, texts):
                    path.write_text(text)
                subprocess.run(["smali", "assemble", "-j", "1", "-o", f"{tmp}/out.dex", *paths], check=True)
                archive.writestr(zipfile.ZipInfo(dex + ".dex"), pathlib.Path(tmp, "out.dex").read_bytes(), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    for apk, (edit, extra) in BUILDS.items():
        build(apk, edit, extra)
    (HERE / "rearranged.map").write_text(rearrange_mapping((SMALI / "../mapping.txt").read_text()))

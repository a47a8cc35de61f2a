#!/usr/bin/env python3
"""large_app.py DIR DEX_FILES writes two obfuscated builds of an invented app, with 65,000 methods in each dex file.

DIR gets v1.apk, v2.apk, their mappings v1.map and v2.map (15 MB a dex file), rules.txt (10,000 rules a dex file) and
wildcards.txt. 30 dex files are about the size of the largest real apps, and take 40 s to write.
"""
import hashlib
import os
import random
import struct
import sys
import zipfile
import zlib

CLASSES, METHODS = 6500, 10

MethodRef = tuple[bytes, bytes]  # a class's descriptor, and a name
Method = tuple[bytes, int, MethodRef | None]  # a name, the constant that it returns, and what it calls


def uleb(n: int) -> bytes:
    out = bytearray()
    while n > 127:
        out.append(n & 127 | 128)
        n >>= 7
    return bytes(out) + bytes([n])


def dex(classes: dict[bytes, list[Method]]) -> bytes:
    """Return a dex file. classes maps a descriptor to its static ()I methods."""
    refs = {(c, m[0]) for c, ms in classes.items() for m in ms}
    types = set(classes) | {b"I", b"Ljava/lang/Object;"}
    strings = sorted(types | {name for _, name in refs})
    string_id = {s: i for i, s in enumerate(strings)}
    type_id = {s: i for i, s in enumerate(sorted(types))}
    method_id = {r: i for i, r in enumerate(sorted(refs))}
    at_types = 0x70 + 4 * len(strings)
    at_protos = at_types + 4 * len(types)
    at_methods = at_protos + 12
    at_classes = at_methods + 8 * len(refs)
    at_data = at_classes + 32 * len(classes)

    data, defs = bytearray(), bytearray()
    code: dict[MethodRef, int] = {}
    texts: list[int] = []
    for c, methods in classes.items():
        for name, constant, callee in methods:
            body = struct.pack("<3H", 0x71, method_id[callee], 0) if callee else b""
            body += struct.pack("<HIH", 0x14, constant, 0x0F)
            data += bytes(-len(data) % 4)
            code[c, name] = at_data + len(data)
            data += struct.pack("<4H2I", 1, 0, 0, 0, 0, len(body) // 2) + body
    for s in strings:
        texts.append(at_data + len(data))
        data += uleb(len(s)) + s + b"\0"
    at_class_data = at_data + len(data)
    for c, methods in classes.items():
        defs += struct.pack("<8I", type_id[c], 1, type_id[b"Ljava/lang/Object;"], 0, 0xFFFFFFFF, 0, at_data + len(data), 0)
        data += b"\0\0" + uleb(len(methods)) + b"\0"
        last = 0
        for i, name in sorted((method_id[c, m[0]], m[0]) for m in methods):
            data += uleb(i - last) + b"\x09" + uleb(code[c, name])
            last = i
    data += bytes(-len(data) % 4)
    at_map = at_data + len(data)
    items = [(0, 1, 0), (1, len(strings), 0x70), (2, len(types), at_types), (3, 1, at_protos), (5, len(refs), at_methods),
             (6, len(classes), at_classes), (0x2001, len(code), at_data), (0x2002, len(strings), texts[0]),
             (0x2000, len(classes), at_class_data), (0x1000, 1, at_map)]
    data += struct.pack("<I", len(items)) + b"".join(struct.pack("<HHII", t, 0, n, at) for t, n, at in items)

    rest = struct.pack(f"<{len(texts)}I", *texts) + b"".join(struct.pack("<I", string_id[t]) for t in type_id)
    rest += struct.pack("<3I", string_id[b"I"], type_id[b"I"], 0)
    rest += b"".join(struct.pack("<HHI", type_id[c], 0, string_id[n]) for c, n in method_id) + defs + data
    rest = struct.pack("<20I", 0x70 + len(rest), 0x70, 0x12345678, 0, 0, at_map, len(strings), 0x70, len(types), at_types,
                       1, at_protos, 0, 0, len(refs), at_methods, len(classes), at_classes, len(data), at_data) + rest
    signed = hashlib.sha1(rest).digest() + rest
    return b"dex\n035\0" + struct.pack("<I", zlib.adler32(signed)) + signed


def short(i: int) -> str:
    return (short(i // 26 - 1) if i >= 26 else "") + chr(97 + i % 26)


def original(g: int) -> str:
    return f"com.acme.feature{g // 1000}.part{g // 50 % 20}.Widget{g}Controller"


def descriptor(name: str) -> str:
    return "L" + name.replace(".", "/") + ";"


def write_build(stem: str, files: int, shift: int) -> None:
    def renamed(g: int) -> str:
        return f"{short((g + shift) // 600)}.{short((g + shift) % 600)}"

    with zipfile.ZipFile(stem + ".apk", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as apk, open(stem + ".map", "w") as mapping:
        mapping.write('# compiler: R8\n# compiler_version: 8.9.32\n# {"id":"com.android.tools.r8.mapping","version":"2.2"}\n')
        for n in range(files):
            classes: dict[bytes, list[Method]] = {}
            end = (n + 1) * CLASSES
            for g in range(n * CLASSES, end):
                callee = (descriptor(renamed(g + 1)).encode(), b"a") if g + 1 < end else None
                classes[descriptor(renamed(g)).encode()] = [
                    (short(k).encode(), g * METHODS + k, callee if k % 3 == 1 else None) for k in range(METHODS)]
                mapping.write(f'{original(g)} -> {renamed(g)}:\n# {{"id":"sourceFile","fileName":"Widget{g}Controller.kt"}}\n')
                for k in range(METHODS):
                    own, to = f"int handleEvent{k}()", f" -> {short(k)}\n"
                    mapping.write(f"    1:3:int {original(g // 7)}.inlinedHelper{k}(int,java.lang.String):10:12{to}"
                                  f"    1:3:{own}:40{to}    4:9:{own}:41:46{to}    10:19:{own}:51:60{to}")
            apk.writestr(f"classes{n + 1 if n else ''}.dex", dex(classes))


def main(folder: str, files: int) -> None:
    os.makedirs(folder, exist_ok=True)
    write_build(f"{folder}/v1", files, 0)
    write_build(f"{folder}/v2", files, 7)
    pick = random.Random(1).sample
    with open(f"{folder}/rules.txt", "w") as out:
        for m in pick(range(files * CLASSES * METHODS), files * 10000):
            out.write(f"HSP{descriptor(original(m // METHODS))}->handleEvent{m % METHODS}()I\n")
    with open(f"{folder}/wildcards.txt", "w") as out:
        for g in pick(range(files * CLASSES), files * 170):
            out.write(f"HSPL**/Widget{g}Controller;->**(**)**\n")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))

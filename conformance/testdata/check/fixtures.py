#!/usr/bin/env python3
"""Writes the binary files beside this one.

The profiles are for the example app, and have faults that profman cannot be made to write.
The manifests are one document in each compiled form:

<manifest package="tide.app.beta"><uses-sdk android:minSdkVersion="31"/></manifest>
"""
import pathlib
import zipfile
import zlib
from struct import pack, unpack_from

HERE = pathlib.Path(__file__).resolve().parent
STRINGS = ["minSdkVersion", "manifest", "package", "tide.app.beta", "uses-sdk"]
NONE, STRING, DECIMAL = 0xFFFFFFFF, 0x03, 0x10


def chunk(kind, header, body):
    return pack("<HHI", kind, 8 + len(header), 8 + len(header) + len(body)) + header + body


def binary_xml(utf8):
    offsets = text = b""
    for s in STRINGS:
        offsets += pack("<I", len(text))
        text += bytes([len(s)] * 2) + s.encode() + b"\0" if utf8 else pack("<H", len(s)) + (s + "\0").encode("utf-16le")
    text += bytes(-len(text) % 4)
    pool = chunk(0x001, pack("<5I", len(STRINGS), 0, utf8 << 8, 28 + len(offsets), 0), offsets + text)

    def element(name, attribute, kind, value, children=b""):
        line, name = pack("<II", 1, NONE), pack("<II", NONE, STRINGS.index(name))
        attributes = pack("<6H3IHBBI", 20, 20, 1, 0, 0, 0, NONE, STRINGS.index(attribute), NONE, 8, 0, kind, value)
        return chunk(0x102, line, name + attributes) + children + chunk(0x103, line, name)

    sdk = element("uses-sdk", "minSdkVersion", DECIMAL, 31)
    return chunk(0x003, b"", pool + element("manifest", "package", STRING, STRINGS.index("tide.app.beta"), sdk))


def field(number, data):
    return bytes([number << 3 | 2, len(data)]) + data


def node(name, attribute, value, children=b""):
    return field(1, field(3, name) + field(4, field(2, attribute) + field(3, value)) + children)


def profile(name, dex="classes.dex", key=None, hot=(0,), caches=0, classes=(), extra_methods=0):
    """Writes a profile of format 010 with one entry. Lists are of differences."""
    code = zipfile.ZipFile(HERE / "../../app/app.apk").read(dex)
    count, key = unpack_from("<I", code, 0x58)[0] + extra_methods, (key or dex).encode()
    megamorphic = b"".join(pack("<HB", pc, 7) for pc in range(caches))
    methods = b"".join(pack("<HH", step, caches) + megamorphic for step in hot)
    body = pack("<HHIII", len(key), len(classes), len(methods), zlib.crc32(code), count) + key
    body += methods + pack(f"<{len(classes)}H", *classes) + bytes((2 * count + 7) // 8)
    stream = zlib.compress(body, 9)
    (HERE / name).write_bytes(b"pro\x00010\x00" + pack("<BII", 1, len(body), len(stream)) + stream)


profile("wrong-key.prof", dex="classes2.dex", key="classes1000.dex")
profile("wrong-count.prof", extra_methods=1)
profile("method-range.prof", hot=[5000])
profile("class-range.prof", classes=[5000])
profile("caches.prof", caches=2)
profile("1.2MB.prof", dex="classes3.dex", hot=[0] + [1] * 399, caches=1000)
profile("1.8MB.prof", dex="classes3.dex", hot=[0] + [1] * 399, caches=1500)
(HERE / "manifest-utf16.bin").write_bytes(binary_xml(False))
(HERE / "manifest-utf8.bin").write_bytes(binary_xml(True))
(HERE / "manifest.pb").write_bytes(node(b"manifest", b"package", b"tide.app.beta", field(5, node(b"uses-sdk", b"minSdkVersion", b"31"))))

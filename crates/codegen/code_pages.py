"""Writes the double-byte tables in crates/model/src/codepage/tables from the system's ICU, which carries IBM's mappings.

A line is a code in hexadecimal, a blank, a mark and some characters:

| mark | means |
|---|---|
| `=` | the characters of this code and the next ones |
| `+` | this one code stands for both characters |
| `>` | as `=`, but each character is written as another code |
"""

import ctypes
import ctypes.util
from collections.abc import Iterator
from pathlib import Path
from typing import Any

TABLES = Path(__file__).parent.parent / "model/src/codepage/tables"
# 939 has the double-byte characters of 930, and 1399 those of 1390.
MIXED_EBCDIC = [930, 933, 935, 937, 1390]
MIXED_ASCII = [943, 1386]
CHARACTERS_PER_LINE = 48


class Converter:
    """ICU's converter for a CCSID, which fails where it would substitute."""

    def __init__(self, ccsid: int) -> None:
        name = ctypes.util.find_library("icuuc")
        if name is None:
            raise SystemExit("ICU is not installed")
        self.library, self.version = ctypes.CDLL(name), name.rsplit(".", 1)[1]
        self.function("ucnv_open").restype = ctypes.c_void_p
        status = ctypes.byref(ctypes.c_int(0))
        self.handle = ctypes.c_void_p(self.function("ucnv_open")(f"ibm-{ccsid}".encode(), status))
        for setter, stop in [("FromU", "FROM_U"), ("ToU", "TO_U")]:
            callback = self.function(f"UCNV_{stop}_CALLBACK_STOP")
            self.function(f"ucnv_set{setter}CallBack")(self.handle, callback, None, None, None, status)

    def function(self, name: str) -> Any:
        return getattr(self.library, f"{name}_{self.version}")

    def convert(self, function: str, source: bytes, source_unit: int, target_unit: int) -> bytes:
        target, status = ctypes.create_string_buffer(64), ctypes.c_int(0)
        units = len(source) // source_unit
        length = self.function(function)(self.handle, target, 16, source, units, ctypes.byref(status))
        return b"" if status.value > 0 else target.raw[: length * target_unit]

    def decode(self, data: bytes) -> str:
        return self.convert("ucnv_toUChars", data, 1, 2).decode("utf-16-le")

    def encode(self, text: str) -> bytes:
        return self.convert("ucnv_fromUChars", text.encode("utf-16-le"), 2, 1)


def mappings(ccsid: int) -> Iterator[tuple[int, str, str]]:
    """Each double-byte code that has a meaning, with its mark and its text."""
    converter = Converter(ccsid)
    for code in range(0x4000, 0x10000):
        data = code.to_bytes(2, "big")
        if ccsid in MIXED_EBCDIC:
            data = b"\x0e" + data + b"\x0f"
        elif converter.decode(data[:1]):
            continue
        if text := converter.decode(data):
            yield code, "+" if len(text) > 1 else "=" if converter.encode(text) == data else ">", text


def table(ccsid: int) -> str:
    lines: list[str] = []
    run: tuple[int, str] | None = None
    for code, mark, text in mappings(ccsid):
        if run == (code, mark) and mark != "+" and len(lines[-1]) < len("0000 =") + CHARACTERS_PER_LINE:
            lines[-1] += text
        else:
            lines.append(f"{code:04X} {mark}{text}")
        run = (code + 1, mark)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for page in MIXED_EBCDIC + MIXED_ASCII:
        (TABLES / f"{page}.txt").write_text(table(page), encoding="utf-8")

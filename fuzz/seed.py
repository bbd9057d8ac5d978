"""Fills corpus/ with the repository's own samples, and makes a dictionary for each target."""

import json
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
NOTATION = "crates/mab-notation/src"
# The readers whose quoted words make up each dictionary.
READERS = {
    "api": ["crates/mab/src/commands/serve/*.rs", f"{NOTATION}/popeye/read/keywords/commands.txt"],
    "betza": [f"{NOTATION}/betza/*.rs"],
    "cecp": ["crates/mab/src/protocol/cecp.rs", f"{NOTATION}/variant/built_in.rs"],
    "checkpoint": ["crates/mab/src/commands/solve/work.rs"],
    "fen": [f"{NOTATION}/fen/*.rs", f"{NOTATION}/variant/built_in.rs", f"{NOTATION}/print.rs"],
    "ini": [f"{NOTATION}/ini/*.rs"],
    "pgn": [f"{NOTATION}/game/*.rs", f"{NOTATION}/variant/built_in.rs", f"{NOTATION}/print.rs"],
    "problem": [f"{NOTATION}/popeye/read/*.rs", f"{NOTATION}/popeye/read/keywords/[c-ft]*.txt"],
    "table": [],
    "uci": ["crates/mab/src/protocol/uci.rs", f"{NOTATION}/variant/built_in.rs"],
    "variant": [f"{NOTATION}/variant/*.rs", f"{NOTATION}/popeye/read/keywords/conditions.txt"],
}


def texts(*patterns: str) -> list[str]:
    paths = (path for pattern in patterns for path in sorted(FUZZ.parent.glob(pattern)))
    return [path.read_text(encoding="utf-8") for path in paths]


def found(expression: str, *patterns: str) -> Iterator[str]:
    for text in texts(*patterns):
        yield from re.findall(expression, text, re.MULTILINE | re.DOTALL)


def samples(target: str) -> Iterator[str]:
    for text in texts(f"fuzz/seeds/{target}.txt"):
        yield from text.split("\n==\n")
    if target == "problem":
        yield from texts("examples/*.inp")
        yield from found(r"^== [^\n]*\n(.*?)^--$", "crates/mab/tests/data/problems.txt")
        yield from found(r"^```\w*\n(.*?)^```", "docs/problems.md", "docs/reference.md")
    elif target == "pgn":
        yield from texts("examples/*.pgn")
        for line in texts("crates/mab/tests/data/betza-lines.jsonl")[0].splitlines():
            yield '[Variant "{variant}"]\n{text}'.format(**json.loads(line))
    elif target == "checkpoint":
        yield from texts("crates/mab/tests/data/long-runs/memory-1-*")
    elif target == "fen":
        for text in texts("crates/mab-notation/variants/*.toml"):
            yield "\n".join(re.findall(r'^(?:name|array) = "(.*)"', text, re.MULTILINE))
    elif target == "betza":
        yield from found(r"`([^`\s]+)`", "docs/betza.md")
    elif target == "variant":
        yield from texts("examples/*.toml", "crates/mab-notation/*/**/*.toml")
    elif target == "ini":
        for section in found(r"^\[.*?(?=^\[|\Z)", "examples/*.ini", f"{NOTATION}/ini/built_in.ini"):
            yield "[my" + section[1:]


def loose_table() -> bytes:
    """A table without its checksum. Nothing is compressed, so each byte is a value."""
    packed = next(FUZZ.parent.glob("crates/mab/tests/data/tables-1/KPvK*")).read_bytes()[:-32]
    loose, rest = packed[:44], packed[44:]
    while rest:
        start = 2 + 2 * struct.unpack_from("<H", rest)[0]
        end = start + 8 + struct.unpack_from("<Q", rest, start)[0]
        packer = zlib.compressobj(0, wbits=-15)
        block = packer.compress(zlib.decompress(rest[start + 8 : end], -15)) + packer.flush()
        loose, rest = loose + rest[:start] + struct.pack("<Q", len(block)) + block, rest[end:]
    return loose


def main(target: str) -> None:
    folder = Path("corpus", target)
    folder.mkdir(parents=True, exist_ok=True)
    inputs = [loose_table()] if target == "table" else [text.encode() for text in samples(target)]
    for number, content in enumerate(inputs):
        (folder / f"seed-{number}").write_bytes(content)
    words = {
        "255",
        "256",
        "65535",
        "65536",
        "4294967295",
        "9223372036854775807",
        "1e19",
        "\u00a0",
        "İ",
    }
    for pattern in READERS[target]:
        words.update(
            found(
                r"^\S+" if pattern.endswith("txt") else r"""["']([^"'\s\\{]{1,30})["']""", pattern
            )
        )
    entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in sorted(words))
    folder.with_suffix(".dict").write_text("".join(f'"{entry}"\n' for entry in entries))


if __name__ == "__main__":
    main(sys.argv[1])

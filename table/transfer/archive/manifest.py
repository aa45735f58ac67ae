"""Reading and writing an archive's manifest, whose lists are too long to hold in memory."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from table.transfer import schema, validation
from table.transfer.json_stream import Scanner
from table.transfer.validation import InvalidFile, within

MOST_FIELDS = 100


def outline(chunks: Iterable[bytes]) -> tuple[dict[str, Any], dict[str, int]]:
    """Check the sizes. Return the manifest with its long lists empty, and the length of each."""
    node: dict[str, Any] = {}
    scanner, lengths = Scanner(chunks), dict.fromkeys(schema.MOST_ITEMS_IN, 0)
    held_bytes = held_marks = 0

    def count_last_value() -> None:
        nonlocal held_bytes, held_marks
        held_bytes, held_marks = held_bytes + scanner.size.length, held_marks + scanner.size.marks
        if held_bytes > schema.MOST_HELD_BYTES or held_marks > schema.MOST_HELD_MARKS:
            raise InvalidFile(
                "apart from the notebook and sessions, it can hold "
                f"{schema.MOST_HELD_BYTES >> 20} MiB and about "
                f"{schema.MOST_HELD_MARKS // 2:,} values"
            )

    for name in scanner.fields() if scanner.next_character() == b"{" else ():
        count_last_value()
        if name in node or len(node) >= MOST_FIELDS:
            raise InvalidFile("it has too many fields, or this one twice", name[:40])
        if name not in lengths or scanner.next_character() != b"[":
            node[name] = scanner.value()
            count_last_value()
            continue
        node[name] = []
        for index in scanner.items():
            if index >= (most := schema.MOST_ITEMS_IN[name]):
                raise InvalidFile(f"an archive holds at most {most:,}", name)
            scanner.skip()
            lengths[name] += 1
            if name not in schema.READ_AS_NEEDED:
                count_last_value()
    validation.demand_format(node, schema.FORMAT, schema.VERSION, "a campaign's archive")
    scanner.end()
    return node, lengths


def items(chunks: Iterable[bytes], *names: str) -> Iterator[tuple[str, int, Any, int]]:
    """Yield the list's name, the index, the JSON and the length of each item in these lists."""
    scanner = Scanner(chunks)
    for name in scanner.fields():
        if name not in schema.MOST_ITEMS_IN:
            scanner.skip()
            continue
        for index in scanner.items():
            if name in names:
                with within(f"{name}[{index}]"):
                    node = scanner.value()
                yield name, index, node, scanner.size.length
            else:
                scanner.skip()


def written(fields: Mapping[str, Any]) -> Iterator[bytes]:
    """Yield a manifest's JSON in chunks. An iterator is written an item at a time."""

    def indented(value: Any, margin: bytes) -> bytes:
        return validation.written(value).rstrip().replace(b"\n", b"\n" + margin)

    for at, (name, value) in enumerate(sorted(fields.items())):
        yield b'%s\n  "%s": ' % (b"," if at else b"{", name.encode())
        if not isinstance(value, Iterator):
            yield indented(value, b"  ")
            continue
        before = b"["
        for item in value:
            yield before + b"\n    " + indented(item, b"    ")
            before = b","
        yield b"[]" if before == b"[" else b"\n  ]"
    yield b"\n}\n"

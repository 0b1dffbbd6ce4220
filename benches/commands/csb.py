"""A binary Cocos Studio layout of any size. It is a FlatBuffer, in which a reference points forwards."""

import struct

from inputs import place, png, save

# Bytes lie in their table. A table's fields are numbered.
Item = bytes | str | list["Item"] | dict[int, "Item"]


def refer(out: bytearray, reference: int, item: Item) -> None:
    """Appends an item, and points the reference at this place to it."""
    waiting: list[tuple[int, Item]] = []

    def add_reference(target: Item) -> None:
        waiting.append((len(out), target))
        out.extend(bytes(4))

    start = len(out)
    if isinstance(item, str):
        out.extend(struct.pack("<I", len(item)) + item.encode() + b"\0")
    elif isinstance(item, list):
        out.extend(struct.pack("<I", len(item)))
        for element in item:
            add_reference(element)
    elif isinstance(item, dict):
        # A table follows the list of its fields' offsets.
        offsets, length = start, 4 + 2 * (max(item) + 1)
        out.extend(struct.pack("<H", length).ljust(length, b"\0"))
        start = len(out)
        out.extend(struct.pack("<i", length))
        for number, field in item.items():
            struct.pack_into("<H", out, offsets + 4 + 2 * number, len(out) - start)
            if isinstance(field, bytes):
                out.extend(field)
            else:
                add_reference(field)
    struct.pack_into("<I", out, reference, start - reference)
    for at, target in waiting:
        refer(out, at, target)


def widget(name: str, width: int, height: int) -> Item:
    return {0: name, 7: struct.pack("<2f", *place().values()), 11: struct.pack("<2f", width, height)}


def sprites(count: int) -> str:
    picture = png("button.png", 64, 32)
    nodes: list[Item] = [{0: "Sprite", 1: [], 2: {0: {0: widget(f"n{at}", 64, 32), 1: {0: picture}}}} for at in range(count)]
    out = bytearray(4)
    refer(out, 0, {0: "2.1.0.0", 3: {0: "Node", 1: nodes, 2: {0: widget("root", 1280, 720)}}})
    return save("a.csb", bytes(out))

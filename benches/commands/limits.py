"""For each limit, a maker of input of any size, and the largest size that is allowed."""

from collections.abc import Callable
from typing import NamedTuple

from inputs import Json, layout, png, save, tmx, zlib_layer


class Limit(NamedTuple):
    name: str
    most: int
    make: Callable[[int], str]


def nested(levels: int, leaf: Json, wrap: Callable[[Json], Json]) -> Json:
    for _ in range(levels):
        leaf = wrap(leaf)
    return leaf


def file_bytes(size: int) -> str:
    return save("a.json", '{"kelapa_layout": 1, "root": {}}'.ljust(size))


def widget_levels(levels: int) -> str:
    return layout([nested(levels - 2, {}, lambda node: {"children": [node]})])


def cocos_levels(levels: int) -> str:
    root = nested(levels - 1, {"Size": {"X": 1}}, lambda node: {"Children": [node]})
    return save("a.json", {"Content": {"Content": {"ObjectData": root}}})


def json_levels(levels: int) -> str:
    return layout([{"data": nested(levels - 5, {}, lambda inner: {"a": inner})}])


def include_levels(levels: int) -> str:
    for level in range(levels + 1):
        save(f"{level}.json", {"kelapa_layout": 1, "root": {"include": f"{level + 1}.json"} if level < levels else {}})
    return "0.json"


def included_widgets(count: int) -> str:
    save("part.json", {"kelapa_layout": 1, "root": {"children": [{}] * 999}})
    return layout([{"include": "part.json"}] * ((count - 1) // 1000) + [{}] * ((count - 1) % 1000))


def picture_side(side: int) -> str:
    return layout([{"picture": png("wide.png", side, 4)}])


def json_values(count: int) -> str:
    return save("a.json", '{"kelapa_layout": 1, "root": {"data": [' + "0," * (count - 5) + "0]}}")


def xml_elements(count: int) -> str:
    return save("a.xml", "<TextureAtlas>" + "<!---->" * (count - 1) + "</TextureAtlas>")


def script_lines(count: int) -> str:
    return save("a.script", "Hello\n" * count)


LIMITS = [
    Limit("bytes of a file", 256 << 20, file_bytes),
    Limit("values of JSON", 8_000_000, json_values),
    Limit("elements of XML", 4_000_000, xml_elements),
    Limit("lines of a script", 4_000_000, script_lines),
    Limit("levels of widgets", 60, widget_levels),
    Limit("levels of widgets, Cocos 2.x", 60, cocos_levels),
    Limit("levels of layer groups", 60, lambda levels: tmx(1, "<group>" * levels + "</group>" * levels)),
    Limit("levels of JSON", 127, json_levels),
    Limit("levels of XML", 127, lambda levels: tmx(1, "<a>" * (levels - 1) + "</a>" * (levels - 1))),
    Limit("levels of includes", 16, include_levels),
    Limit("widgets", 1_000_000, lambda count: layout([{"size": 1}] * (count - 1))),
    Limit("widgets, through includes", 1_000_000, included_widgets),
    Limit("side of a square map, in cells", 16_384, lambda side: tmx(side, zlib_layer(b"\1\0\0\0" * side**2))),
    Limit("side of a picture", 16_384, picture_side),
]

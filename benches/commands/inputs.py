"""Seeded input files of any size. Each maker writes into the working folder and gives the path to open."""

import base64
import json
import random
import struct
import zlib
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def save(name: str, content: str | bytes | Json) -> str:
    text = json.dumps(content) if isinstance(content, dict) else content
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name


def png(name: str, width: int, height: int) -> str:
    """Flat patches of colour, one in five of them transparent."""

    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    def row() -> bytes:
        patches = (random.randbytes(3) + random.choice([b"\0"] + [b"\xff"] * 4) for _ in range(0, width, 4))
        return b"\0" + b"".join(patch * 4 for patch in patches)[: width * 4]

    pixels = b"".join(row() * min(4, height - top) for top in range(0, height, 4))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return save(name, b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(pixels, 1)) + chunk(b"IEND", b""))


def pictures(count: int) -> str:
    for index in range(count):
        png(f"art/{index}.png", random.randint(8, 96), random.randint(8, 96))
    return "art"


def layout(children: list[Json], **top: Any) -> str:
    return save("layout.json", {"kelapa_layout": 1, "design": [1280, 720], **top, "root": {"children": children}})


def place() -> Json:
    return {"x": random.randrange(1280), "y": random.randrange(720)}


def words(count: int) -> str:
    return " ".join("".join(random.choices("etaoinshrdlu", k=random.randint(1, 9))) for _ in range(count))


def layout_rows(count: int) -> str:
    def row(index: int) -> Json:
        cells = [{"size": [random.randint(4, 40), 12], "fill": "#48c", "grow": 1} for _ in range(9)]
        return {"name": f"row{index}", "type": "row", "gap": 2, "children": cells}

    return layout([{"type": "list", "size": "100%", "children": [row(index) for index in range(count // 10)]}])


def layout_chain(count: int) -> str:
    links = [{"name": f"n{index}", "size": 1, "x": {"after": f"n{index + 1}"}} for index in range(count)]
    return layout([*links, {"name": f"n{count}"}])


def layout_labels(count: int) -> str:
    return layout([{"text": words(3), "font_size": random.randint(10, 24), **place()} for _ in range(count)])


def layout_long_text(count: int) -> str:
    return layout([{"text": words(count), "width": 1280, "font_size": 12}])


def layout_tracks(count: int) -> str:
    tracks = [{"node": f"n{index}", "opacity": [[0, 0], [1, 1]]} for index in range(count)]
    nodes = [{"name": f"n{index}", "size": 4, "fill": "#fff", **place()} for index in range(count)]
    return layout([{"children": nodes, "animations": [{"autoplay": True, "tracks": tracks}]}])


def layout_includes(count: int) -> str:
    save("card.json", {"kelapa_layout": 1, "root": {"children": [{"name": "face", "size": 9}]}})
    return layout([{"include": "card.json", "overrides": {"face": place()}} for _ in range(count)])


def layout_missing_frames(count: int) -> str:
    return layout([{"picture": f"#hero/wolk_{index % 50}.png"} for index in range(count)], sheets=[sheet_json(count)])


def layout_sheets(count: int) -> str:
    """Frames that name no sheet, ten to a sheet."""
    png("sheet.png", 8, 8)

    def sheet(first: int) -> str:
        frames = {f"icon{index}.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}} for index in range(first, first + 10)}
        return save(f"sheet{first}.json", {"frames": frames, "meta": {"image": "sheet.png"}})

    nodes = [{"picture": f"#icon{random.randrange(count)}.png"} for _ in range(count)]
    return layout(nodes, sheets=[sheet(first) for first in range(0, count, 10)])


def csd(count: int) -> str:
    png("button.png", 64, 32)

    def node(index: int) -> str:
        return (
            f'<AbstractNodeData Name="n{index}" ActionTag="{index}" Tag="7" ctype="ImageViewObjectData">\n'
            '<Size X="64.0000" Y="32.0000"/><Position X="{x}" Y="{y}"/><CColor A="255" R="255" G="200" B="200"/>\n'
            '<FileData Type="Normal" Path="button.png" Plist=""/></AbstractNodeData>\n'
        ).format(**place())

    root = f'<Size X="1280" Y="720"/><Children>{"".join(map(node, range(count)))}</Children>'
    return save("a.csd", f"<GameFile><Content><Content><ObjectData>{root}</ObjectData></Content></Content></GameFile>")


def cocos_faults(count: int) -> str:
    nodes = [{"classname": "PlugIn", "options": {"name": f"n{index}", "width": "wide"}} for index in range(count)]
    return save("a.json", {"version": "1.6.0.0", "widgetTree": {"classname": "Panel", "children": nodes}})


TILESET = '<tileset firstgid="{}" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>'


def tmx(side: int, body: str, orientation: str = "orthogonal") -> str:
    png("tiles.png", 256, 256)
    size = f'width="{side}" height="{side}" tilewidth="16" tileheight="16"'
    return save("map.tmx", f'<map orientation="{orientation}" {size}>\n{TILESET.format(1)}{body}</map>')


def zlib_layer(gids: bytes) -> str:
    data = base64.b64encode(zlib.compress(gids, 1)).decode()
    return f'<layer><data encoding="base64" compression="zlib">{data}</data></layer>'


def map_cells(count: int, orientation: str = "orthogonal") -> str:
    side = round((count / 2) ** 0.5)
    layers = (struct.pack(f"<{side**2}I", *random.choices(range(top), k=side**2)) for top in (257, 2))
    return tmx(side, "".join(map(zlib_layer, layers)), orientation)


def map_objects(count: int) -> str:
    line = '<object id="{0}" name="chest{0}" gid="9" x="{x}" y="{y}"><properties>{1}</properties></object>\n'
    gold = '<property name="gold" type="int" value="3"/>'
    return tmx(80, f"<objectgroup>{''.join(line.format(at, gold, **place()) for at in range(count))}</objectgroup>")


def map_layers(count: int) -> str:
    layer = '<layer name="l{0}" tintcolor="red"><data encoding="csv">{0}</data></layer>\n'
    return tmx(1, "".join(TILESET.format(at) + layer.format(at) for at in range(2, count + 2)))


def tmj_faults(count: int) -> str:
    objects = [{"id": at, "properties": [{"name": "n", "type": "int", "value": "x"}]} for at in range(count)]
    layers = [{"type": "objectgroup", "objects": objects}]
    return save("map.tmj", {"width": 9, "height": 9, "tilewidth": 16, "tileheight": 16, "layers": layers})


def sheet_json(count: int) -> str:
    boxes = ({"x": random.randrange(240), "y": random.randrange(240), "w": 16, "h": 16} for _ in range(count))
    frames = {f"hero/walk_{index}.png": {"frame": box} for index, box in enumerate(boxes)}
    return save("sheet.json", {"frames": frames, "meta": {"image": png("sheet.png", 256, 256)}})


def sheet_plist(count: int) -> str:
    png("sheet.png", 256, 256)
    frame = "<dict><key>frame</key><string>{{8,8},{16,16}}</string><key>rotated</key><false/></dict>\n"
    frames = "".join(f"<key>walk_{index}.png</key>{frame}" for index in range(count))
    return save("sheet.plist", f"<plist><dict><key>frames</key><dict>{frames}</dict></dict></plist>")


def sheet_gdx(count: int) -> str:
    regions = "".join(f"walk\nbounds:8,8,16,16\nindex:{index}\n" for index in range(count))
    return save("sheet.atlas", f"{png('sheet.png', 256, 256)}\nsize:256,256\n{regions}")


def font(count: int) -> str:
    glyphs = "".join(f"char id={0x10000 + at} x=8 y=8 width=9 height=9 xadvance=9\n" for at in range(count))
    return save("a.fnt", f'common lineHeight=12 base=9\npage id=0 file="{png("a.png", 64, 64)}"\n{glyphs}')


def table(count: int) -> str:
    file = layout([])
    return save("screens.csv", "name,file,layer\n" + "".join(f"s{at},{file},{at}\n" for at in range(count)))


def script(count: int, target: str = "part") -> str:
    section = "== part{0}\nElder: {1}\n@if gold > {0}\n@give pearl\n@end\n* Yes -> {2}\n* No\n"
    sections = (section.format(at, words(6), f"{target}{random.randrange(count)}") for at in range(count))
    return save("a.script", "".join(sections))


def ldtk(count: int, levels: int = 1) -> str:
    """So many cells in all, each with a value and a tile."""
    side = round((count / levels) ** 0.5)

    def level(index: int) -> Json:
        cells = range(side**2)
        tiles = [{"px": [at % side * 16, at // side * 16], "src": [0, 0], "f": 0, "t": 0, "d": [at]} for at in cells]
        grid = {"layerDefUid": 1, "__cWid": side, "__cHei": side, "__gridSize": 16, "__tilesetDefUid": 2}
        values = random.choices(range(2), k=side**2)
        layer = {"__identifier": "Walls", "__type": "IntGrid", **grid, "intGridCsv": values, "autoLayerTiles": tiles}
        box = {"worldX": index * side * 16, "worldY": 0, "pxWid": side * 16, "pxHei": side * 16}
        return {"identifier": f"L{index}", "iid": f"l{index}", **box, "layerInstances": [layer]}

    tileset = {"uid": 2, "relPath": png("tiles.png", 256, 256), "pxWid": 256, "pxHei": 256, "tileGridSize": 16}
    definitions = {"layers": [{"uid": 1}], "tilesets": [tileset]}
    return save("a.ldtk", {"jsonVersion": "1.5.3", "defs": definitions, "levels": [level(at) for at in range(levels)]})


def particles(count: int) -> str:
    return save("a.json", {"kelapa_particles": 1, "capacity": count, "rate": count, "flight": {"speed": [50, 300]}})


def string_tables(count: int) -> str:
    """Two languages, of which the second lacks one key in ten, and a layout that uses them."""
    for language, keys in ("en", range(count)), ("pl", range(count * 9 // 10)):
        save(f"{language}.json", {f"t{at}": words(4) + " {n, plural, one {#} other {#s}}" for at in keys})
    layout([{"text_key": f"t{at}"} for at in range(0, count, 10)])
    return "."

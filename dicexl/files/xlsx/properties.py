"""dicexl's custom document properties, which survive a save in any spreadsheet program."""

import hashlib
import re
import string
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from lxml import etree

from dicexl.errors import DiceError
from dicexl.files.xlsx import archive
from dicexl.files.xlsx.markup import Damaged, parse, serialise
from dicexl.files.xlsx.package import ROOT, Package

_PREFIX = "dicexl."
HASH = "hash"
_BLANK_HASH = "0" * 32
_LONGEST = 255  # Excel cuts a property's text off here.
# Everything else is percent-encoded, so that no program trims, escapes or recounts it.
_PLAIN = string.punctuation.replace("%", "")

_KIND = "custom-properties"
_NAMESPACE = "http://schemas.openxmlformats.org/officeDocument/2006/custom-properties"
_VALUES = "http://schemas.openxmlformats.org/officeDocument/2006/docPropsVTypes"
_EMPTY = f'<Properties xmlns="{_NAMESPACE}" xmlns:vt="{_VALUES}"/>'.encode()
_CONTENT_TYPE = f"application/vnd.openxmlformats-officedocument.{_KIND}+xml"
_USER_DEFINED = "{D5CDD505-2E9C-101B-9397-08002B2CF9AE}"


def read_properties(path: Path) -> dict[str, str]:
    """Our properties in a file, read without unpacking its sheets. Empty if it is absent or unreadable."""
    try:
        with archive.opened(path) as file:
            wanted = [m for m in file.infolist() if not m.filename.lower().startswith("xl/")]
            stored = properties_of(Package({m.filename: archive.read_member(file, m) for m in wanted}))
    except DiceError:
        return {}
    return {name: value for name, value in stored.items() if name != HASH}


def is_as_written(path: Path) -> bool:
    """Whether the file's contents are just as dicexl saved them, so that replacing it loses no work."""
    try:
        package = Package(archive.unpack(path))
        part, stored = package.related(ROOT, _KIND), properties_of(package).get(HASH)
    except (DiceError, Damaged):
        return False
    if not part or not stored:
        return False
    package[part] = package[part].replace(_hash_text(stored), _hash_text(_BLANK_HASH))
    return _hash(package) == stored


def write_properties(package: Package, properties: Mapping[str, str]) -> None:
    """Store ours beside the GM's own, with a hash of the whole package. So this must be the last change."""
    part = package.related_or_new(ROOT, _KIND, "docProps/custom.xml", _EMPTY, _CONTENT_TYPE)
    root = parse(package[part])
    root[:] = [entry for entry in root if not entry.get("name", "").startswith(_PREFIX)]
    last_id = max((int(entry.get("pid", "1")) for entry in root), default=1)
    for name, value in [*sorted(properties.items()), (HASH, _BLANK_HASH)]:
        text = quote(value, _PLAIN, errors="replace").replace("_x", "%5Fx")
        for number, start in enumerate(range(0, len(text) or 1, _LONGEST), 1):
            last_id += 1
            piece = f"{_PREFIX}{name}" if number == 1 else f"{_PREFIX}{name}#{number}"
            entry = etree.SubElement(
                root, f"{{{_NAMESPACE}}}property", fmtid=_USER_DEFINED, pid=str(last_id), name=piece
            )
            etree.SubElement(entry, f"{{{_VALUES}}}lpwstr").text = text[start : start + _LONGEST]
    package[part] = serialise(root)
    before, _, after = package[part].rpartition(_hash_text(_BLANK_HASH))
    package[part] = before + _hash_text(_hash(package)) + after


def properties_of(package: Package) -> dict[str, str]:
    part = package.related(ROOT, _KIND)
    pieces: dict[str, dict[int, str]] = {}
    for entry in parse(package[part]) if part else ():
        if ours := re.fullmatch(rf"{re.escape(_PREFIX)}(.+?)(?:#([0-9]+))?", entry.get("name", "")):
            pieces.setdefault(ours[1], {})[int(ours[2] or 1)] = entry.findtext("*") or ""
    return {name: unquote("".join(texts[n] for n in sorted(texts))) for name, texts in pieces.items()}


def _hash_text(digits: str) -> bytes:
    return f">{digits}<".encode()


def _hash(package: Package) -> str:
    digest = hashlib.blake2b(digest_size=len(_BLANK_HASH) // 2)
    for name, data in sorted(package.parts.items()):
        digest.update(f"{name}\0{len(data)}\0".encode())
        digest.update(data)
    return digest.hexdigest()

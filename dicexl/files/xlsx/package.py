"""The parts of a workbook file, with their content types and the relationships between them."""

import posixpath
import re
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from lxml import etree

from dicexl.files.xlsx.markup import RELATIONS, Damaged, Element, parse, serialise

ROOT = ""
SPREADSHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"

_TYPES_PART = "[Content_Types].xml"
_TYPES = "{http://schemas.openxmlformats.org/package/2006/content-types}"
_LINKS = "http://schemas.openxmlformats.org/package/2006/relationships"


class Link(NamedTuple):
    """A relationship. Its kind is the last word of its type, such as "worksheet"."""

    id: str
    kind: str
    part: str


class Package:
    """Parts are kept as the bytes they came as, and only written anew when they change."""

    def __init__(self, parts: dict[str, bytes]) -> None:
        self.parts = parts
        # Part names ignore case, and may be percent-encoded.
        self._spellings = {_folded(name): name for name in parts}

    def __contains__(self, part: str) -> bool:
        return _folded(part) in self._spellings

    def __getitem__(self, part: str) -> bytes:
        if part not in self:
            raise Damaged(f"its part {part} is missing")
        return self.parts[self._spellings[_folded(part)]]

    def __setitem__(self, part: str, data: bytes) -> None:
        self.parts[self._spellings.setdefault(_folded(part), part)] = data

    def check(self) -> None:
        """Find damage to the lists that saving relies on now, rather than after the work is done."""
        parse(self[_TYPES_PART])
        self.reached_from(ROOT)

    def links(self, source: str) -> list[Link]:
        """What `source` points at inside the file."""
        return [
            Link(link.get("Id", ""), link.get("Type", "").rpartition("/")[2], self._target(source, link))
            for link in self._link_list(source).iterchildren("{*}Relationship")
            if link.get("TargetMode") != "External"
        ]

    def linked(self, source: str, kind: str) -> str | None:
        return next(
            (link.part for link in self.links(source) if link.kind == kind and link.part in self), None
        )

    def reached_from(self, source: str) -> set[str]:
        found, waiting = {source}, [source]
        while waiting:
            fresh = {link.part for link in self.links(waiting.pop())} - found
            found |= fresh
            waiting += fresh
        return found

    def content_type(self, part: str) -> str:
        types = parse(self[_TYPES_PART])
        extension = part.rpartition(".")[2].lower()
        defaults = [entry for entry in types if entry.get("Extension", "").lower() == extension]
        return next((entry.get("ContentType", "") for entry in _overrides(types, part) + defaults), "")

    def add(self, wanted_name: str, data: bytes, content_type: str) -> str:
        """Store a new part under that name, or under the next free one like it."""
        stem, extension = posixpath.splitext(wanted_name)
        numbers, part = count(1), wanted_name
        while part in self or _links_part(part) in self:
            part = f"{re.sub(r'[0-9]+$', '', stem)}{next(numbers)}{extension}"
        self[part] = data
        types = parse(self[_TYPES_PART])
        for leftover in _overrides(types, part):
            types.remove(leftover)
        etree.SubElement(types, f"{_TYPES}Override", PartName=f"/{part}", ContentType=content_type)
        # In a fixed order, so that a refill with the same results gives the same file.
        types[:] = sorted(types, key=lambda entry: entry.get("PartName", ""))
        self[_TYPES_PART] = serialise(types)
        return part

    def link(self, source: str, kind: str, part: str) -> str:
        links = self._link_list(source)
        taken = {link.get("Id") for link in links}
        link_id = next(name for number in count(1) if (name := f"rId{number}") not in taken)
        target = _relative(part, source)
        etree.SubElement(
            links, f"{{{_LINKS}}}Relationship", Id=link_id, Type=f"{RELATIONS}/{kind}", Target=target
        )
        self[_links_part(source)] = serialise(links)
        return link_id

    def unlink(self, source: str, link_id: str) -> None:
        """Remove a relationship, and the parts that only it led to."""
        before = self.reached_from(ROOT)
        links = self._link_list(source)
        links[:] = [link for link in links if link.get("Id") != link_id]
        self[_links_part(source)] = serialise(links)
        self._discard(before - self.reached_from(ROOT))

    def unlink_all(self, source: str) -> None:
        before = self.reached_from(ROOT)
        self._discard({_links_part(source)})
        self._discard(before - self.reached_from(ROOT))

    def copy_links(self, other: "Package", their_source: str, source: str) -> None:
        """Bring over all that a part of another package points at, under the same relationship ids."""
        links = other._link_list(their_source)
        for link in links:
            if link.get("TargetMode") != "External":
                theirs = other._target(their_source, link)
                part = self.add(theirs, other[theirs], other.content_type(theirs))
                self.copy_links(other, theirs, part)
                link.set("Target", _relative(part, source))
        if len(links):
            self[_links_part(source)] = serialise(links)

    def _link_list(self, source: str) -> Element:
        if _links_part(source) in self:
            return parse(self[_links_part(source)])
        return parse(f'<Relationships xmlns="{_LINKS}"/>'.encode())

    def _target(self, source: str, link: Element) -> str:
        target = link.get("Target", "").replace("\\", "/")
        part = posixpath.normpath(posixpath.join("/", posixpath.dirname(source), target)).lstrip("/")
        return self._spellings.get(_folded(part), part)

    def _discard(self, parts: set[str]) -> None:
        types = parse(self[_TYPES_PART])
        for part in parts | {_links_part(part) for part in parts}:
            if part in self:
                del self.parts[self._spellings.pop(_folded(part))]
            for override in _overrides(types, part):
                types.remove(override)
                self[_TYPES_PART] = serialise(types)


def _folded(part: str) -> str:
    return unquote(part).lower()


def _links_part(source: str) -> str:
    folder, name = posixpath.split(source)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def _relative(part: str, source: str) -> str:
    return posixpath.relpath(f"/{part}", f"/{posixpath.dirname(source)}")


def _overrides(types: Element, part: str) -> list[Element]:
    return [entry for entry in types if _folded(entry.get("PartName", "")) == _folded(f"/{part}")]

"""Cut a leg into the chunks that one roll each stands for."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from dicexl.scenes.settings.columns import Settings


@dataclass(frozen=True, eq=False)
class Chunk:
    """Hits that share one roll. Times are whole ticks from the leg's start, as fractions are slow."""

    start: int
    hit_times: Sequence[int]
    rounds: Fraction
    # The share of a hit that the last one is, if the leg ends before it is whole.
    part_hit: Fraction | None

    @property
    def end(self) -> int:
        return self.hit_times[-1]


def usual_chunk_seconds(span: Fraction) -> int:
    return 300 if span <= 40 * 60 else 600 if span <= 2 * 3600 else 1200


def chunk_hits(span: Fraction, every: Fraction, settings: Settings) -> int:
    """The hits in a chunk: a whole number, at least one, so only the leg's last hit can be cut short."""
    chunk = settings.hazard_chunk
    return max(1, (chunk.seconds(settings.round) if chunk else usual_chunk_seconds(span)) // every)


def cut(length: int, every: int, hits_each: int) -> list[Chunk]:
    chunks = []
    for start in range(0, length, every * hits_each):
        end = min(length, start + every * hits_each)
        rounds = Fraction(end - start, every)
        chunks.append(Chunk(start, [*range(start + every, end, every), end], rounds, rounds % 1 or None))
    return chunks


@lru_cache(maxsize=4096)
def part_of(chunk: Chunk, start: int, end: int) -> tuple[Chunk, int, int]:
    """The part from `start` to `end`, and how many of the chunk's hits have landed at each.

    If no hit lands at `end`, the part has an empty one there, so that recovery runs until then.
    """
    first, last = bisect_right(chunk.hit_times, start), bisect_right(chunk.hit_times, end)
    landed = [chunk.start, *chunk.hit_times]
    rounds = chunk.rounds * (landed[last] - landed[first]) / (chunk.end - chunk.start)
    times = chunk.hit_times[first:last]
    return Chunk(start, times if times and times[-1] == end else [*times, end], rounds, None), first, last


def even_shares(total: int, chunk: Chunk) -> list[int]:
    """How much of a total has landed at the start, and after each hit."""
    start, length = chunk.start, chunk.end - chunk.start
    return [total * (time - start) // length for time in (start, *chunk.hit_times)]

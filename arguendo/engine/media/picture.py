"""A picture, whose pieces are small superpixels. At first they are grouped into a dozen areas."""

import base64
import binascii
import io
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from arguendo.engine.media.exhibit import (
    UNNAMED,
    Exhibit,
    Part,
    Parts,
    named,
    regrouped,
    union,
)
from arguendo.engine.rows import Mask
from arguendo.errors import InputError, extra
from arguendo.plumbing.frozen import cached_property

with extra("images"):
    from PIL import Image, ImageOps
    from skimage.color import rgb2lab
    from skimage.segmentation import slic

Pixels: TypeAlias = NDArray[np.uint8]

MOST_BYTES = 10_000_000
MOST_PIXELS = 25_000_000
SHORTEST_SIDE, LONGEST_SIDE = 16, 384  # a larger picture is scaled down
PIECES, AREAS, MOST_AREAS = 150, 12, 40
GREY = 128
PLACE = 150  # how many units of colour weigh as much as the picture's length, in grouping

_FORMATS = ("PNG", "JPEG", "WEBP")


class Picture(Exhibit):
    medium = "picture"
    batch = 8

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        labels = slic(pixels, n_segments=PIECES, compactness=15, sigma=1)
        self.pieces = np.unique(labels, return_inverse=True)[1].reshape(labels.shape)
        self.size = int(self.pieces.max()) + 1
        groups = self._groups(range(self.size), min(AREAS, self.size))
        self.parts = _areas(groups, 1)

    @cached_property
    def source(self) -> str:
        return data_url(self.pixels, "PNG")

    def inputs(self, kept: Mask) -> Pixels:
        """Rows x height x width x RGB, with the removed pieces grey."""
        return np.where(kept[:, self.pieces, None], self.pixels, np.uint8(GREY))

    def join(self, parts: Parts, names: Sequence[str]) -> Parts:
        """The whole keeps the first name that a person gave, if any."""
        members = [named(parts, name) for name in dict.fromkeys(names)]
        given = (each.name for each in members if not UNNAMED.fullmatch(each.name))
        number = _next_number(parts)
        return regrouped(parts, [union(next(given, f"area {number}"), members, number)])

    def split(self, parts: Parts, name: str) -> Parts:
        part = named(parts, name)
        if len(parts) + max(len(part.joined), 2) - 1 > MOST_AREAS:
            raise InputError(f"A picture can have {MOST_AREAS} areas. Merge some first.")
        if part.joined:
            return regrouped(parts, part.joined)
        if len(part.pieces) < 2:
            raise InputError(f"{name!r} is too small to split.")
        return regrouped(parts, _areas(self._groups(part.pieces, 2), _next_number(parts)))

    def _groups(self, pieces: Sequence[int], number: int) -> list[tuple[int, ...]]:
        """Touching pieces that are alike in colour and place, by Ward's method."""
        from sklearn.cluster import AgglomerativeClustering

        some = np.array(pieces)
        if len(some) == number:
            return [(piece,) for piece in pieces]
        grouper = AgglomerativeClustering(number, connectivity=self._touching[np.ix_(some, some)])
        groups = grouper.fit_predict(self._looks[some])
        return sorted(tuple(some[groups == each].tolist()) for each in range(number))

    @cached_property
    def _looks(self) -> NDArray[np.float64]:
        """Each piece's mean colour and place."""
        places = np.indices(self.pieces.shape) * PLACE / max(self.pieces.shape)
        layers, pieces = [*np.moveaxis(rgb2lab(self.pixels), 2, 0), *places], self.pieces.ravel()
        sums = np.column_stack([np.bincount(pieces, each.ravel()) for each in layers])
        return np.asarray(sums / np.bincount(pieces)[:, None])

    @cached_property
    def _touching(self) -> Mask:
        touching = np.zeros((self.size, self.size), np.bool_)
        touching[self.pieces[1:], self.pieces[:-1]] = True
        touching[self.pieces[:, 1:], self.pieces[:, :-1]] = True
        return touching | touching.T


def _areas(groups: Iterable[tuple[int, ...]], first: int) -> Parts:
    return tuple(Part(f"area {n}", pieces, number=n) for n, pieces in enumerate(groups, first))


def _next_number(parts: Parts) -> int:
    return max(each.number for each in parts) + 1


def read(given: Any) -> Pixels:
    """The RGB pixels of a file, its bytes, a data URL, a Pillow image or an array of uint8."""
    try:
        image = _opened(given)
        width, height = image.size
        if width * height > MOST_PIXELS:  # known before it is decoded
            raise Image.DecompressionBombError
        image = _opaque(ImageOps.exif_transpose(image))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(f"The picture has over {MOST_PIXELS:,} pixels. Scale it down.") from None
    except (OSError, ValueError, TypeError, SyntaxError, binascii.Error):
        raise InputError("The picture can't be read. Give a PNG, JPEG or WebP file.") from None
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    if min(image.size) < SHORTEST_SIDE:
        raise InputError(f"The picture is {width} by {height} pixels: too small or too narrow.")
    return np.asarray(image)


def _opened(given: Any) -> Image.Image:
    if isinstance(given, Image.Image):
        return given
    if isinstance(given, np.ndarray):
        if given.dtype != np.uint8:
            raise InputError(f"A picture's array holds uint8 from 0 to 255, not {given.dtype}.")
        return Image.fromarray(given)
    if isinstance(given, str) and given.startswith("data:"):
        given = base64.b64decode(given.partition(",")[2][: 2 * MOST_BYTES])
    elif isinstance(given, str | Path):
        if not Path(given).is_file():
            raise InputError(f"There is no picture {given}. Check the path.")
        with Path(given).open("rb") as file:
            given = file.read(MOST_BYTES + 1)
    if len(given) > MOST_BYTES:
        raise InputError(f"The picture has over {MOST_BYTES:,} bytes. Scale it down.")
    return Image.open(io.BytesIO(given), formats=_FORMATS)


def _opaque(image: Image.Image) -> Image.Image:
    """Eight bits a colour, on white where it was transparent."""
    if image.mode.startswith("I;16"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    white = Image.new("RGBA", image.size, "white")
    return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")


def data_url(pixels: Pixels, format: str) -> str:
    content = io.BytesIO()
    Image.fromarray(pixels).save(content, format)
    return f"data:image/{format.lower()};base64,{base64.b64encode(content.getvalue()).decode()}"

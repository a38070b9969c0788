"""A league's logo. An upload is never stored: its pixels are drawn again, so nothing else in it can reach a reader."""

import hashlib
import io
from typing import IO

from league.models import League, Logo
from league.services.changes import Actor, change
from rules.errors import MalformedError
from rules.messages import Message

SIDE = 256
MAX_MEGABYTES, MAX_MEGAPIXELS = 10, 16
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_TOO_LARGE = Message(
    "logo.too_large",
    "A logo can have at most {megabytes} MB and {megapixels} million pixels. Make the picture smaller.",
    megabytes=MAX_MEGABYTES,
    megapixels=MAX_MEGAPIXELS,
)


def set_logo(league: League, file: IO[bytes], *, actor: Actor) -> None:
    png = redrawn(file)
    with change(league, actor, Message("logo.set", "Changed the logo")) as log:
        Logo.objects.update_or_create(league=league, defaults={"png": png})
        log.update(league, logo_version=hashlib.blake2s(png, digest_size=8).hexdigest())


def remove_logo(league: League, *, actor: Actor) -> None:
    with change(league, actor, Message("logo.removed", "Removed the logo")) as log:
        Logo.objects.filter(league=league).delete()
        log.update(league, logo_version="")


def redraw_stored(logo: Logo) -> None:
    """Treats a logo that came in a league's file or a backup as the upload that it is."""
    logo.png = redrawn(io.BytesIO(logo.png))
    logo.save(update_fields=["png"])


def redrawn(file: IO[bytes]) -> bytes:
    """A small upright PNG of the picture, without its metadata."""
    from PIL import Image, ImageOps  # most processes never need Pillow

    if file.seek(0, io.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise MalformedError(_TOO_LARGE, "file")
    try:
        with Image.open(file, formats=_FORMATS) as image:
            image.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG is decoded small, so any phone's photograph will do
            is_too_large = image.width * image.height > MAX_MEGAPIXELS * 1_000_000
            drawn = None if is_too_large else ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        drawn = None
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # what Pillow raises for a damaged file
        said = Message("logo.unreadable", "That is not a whole PNG, JPEG, WebP or GIF picture. Save it as one of them.")
        raise MalformedError(said, "file") from error
    if drawn is None:
        raise MalformedError(_TOO_LARGE, "file")
    drawn.thumbnail((SIDE, SIDE))
    drawn.info.clear()
    output = io.BytesIO()
    drawn.save(output, "PNG")
    return output.getvalue()

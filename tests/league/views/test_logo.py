import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from league.models import Access, Logo
from league.services import logos
from tests.support.accounts import browser_of
from tests.support.club import Club
from tests.support.messages import refused
from tests.support.pictures import picture_file

pytestmark = pytest.mark.django_db
PAGE, LOGO = "/leagues/club/-/logo/", "/leagues/club/-/logo.png"


def stored(club, content):
    logos.set_logo(club.league, io.BytesIO(content), actor=None)
    return bytes(Logo.objects.get().png)


def test_an_uploaded_logo_heads_the_pages_until_it_is_removed(client):
    organiser = browser_of(Club().member(Access.ORGANISER))
    assert LOGO not in client.get("/leagues/club/").text
    organiser.post(PAGE, {"file": SimpleUploadedFile("crest.png", picture_file())})
    assert LOGO in client.get("/leagues/club/").text
    served = client.get(LOGO)
    assert (served["Content-Type"], Image.open(io.BytesIO(served.content)).size) == ("image/png", (256, 128))
    organiser.post(PAGE, {"do": "remove"})
    assert LOGO not in client.get("/leagues/club/").text
    assert not Logo.objects.exists()


@pytest.mark.parametrize(("kind", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA")])
def test_only_a_pictures_pixels_are_kept(kind, mode):
    png = stored(Club(), picture_file(kind, mode=mode, comment=b"our address") + b"a second file")
    assert Image.open(io.BytesIO(png)).format == "PNG"
    assert b"our address" not in png
    assert b"a second file" not in png


def test_a_photograph_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    drawn = Image.open(io.BytesIO(stored(Club(), picture_file("JPEG", exif=exif))))
    assert (drawn.size, dict(drawn.getexif())) == ((128, 256), {})


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "logo.unreadable"),
        (lambda: picture_file()[:200], "logo.unreadable"),
        (lambda: picture_file("TIFF"), "logo.unreadable"),
        (lambda: picture_file(size=(4100, 4100), mode="1"), "logo.too_large"),
        (lambda: picture_file() + bytes(10 * 1024 * 1024), "logo.too_large"),
    ],
)
def test_a_refused_file_leaves_the_logo_as_it_was(content, reason):
    club = Club()
    before = stored(club, picture_file())
    with refused(reason):
        stored(club, content())
    assert bytes(Logo.objects.get().png) == before

import io

from PIL import Image


def picture_file(kind="PNG", size=(600, 300), colour="#d7263d", mode="RGB", **options):
    file = io.BytesIO()
    Image.new("RGB", size, colour).convert(mode).save(file, kind, **options)
    return file.getvalue()

"""Django's `makemessages`, which here also finds each `Message` and `Plural`."""

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages


class Command(makemessages.Command):
    help = "Bring a language's catalog up to date with the source. For translators, in a checkout."
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        "--keyword=Message:1c,2",
        "--keyword=Plural:1c,2,3",
        # Or the "% c" of "{percent}% chance" is taken for a placeholder, and its translation will not compile.
        *(f"--flag={text}:no-python-format" for text in ("Message:2", "Plural:2", "Plural:3")),
    ]

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # With no wrapping and no line numbers, a catalog changes only where its words do.
        parser.set_defaults(
            no_wrap=True, add_location="file", no_obsolete=True, ignore_patterns=["benchmarks", "tests"]
        )

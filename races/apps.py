from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        from league.signals import change_closing, league_changed
        from races.title.services import follow_change
        from races.tracks.services import note_substitutes

        league_changed.connect(follow_change)
        change_closing.connect(note_substitutes)

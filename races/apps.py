from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        from league.signals import league_changed
        from races.title.services import follow_change

        league_changed.connect(follow_change)

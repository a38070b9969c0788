from django.apps import AppConfig


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        from league.services.votes import recount
        from league.signals import change_closing

        change_closing.connect(recount)

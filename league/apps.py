from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in, user_logged_out


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        from league.services.votes import recount
        from league.sessions import forget_requests, note_renewal
        from league.signals import change_closing

        change_closing.connect(recount)
        user_logged_in.connect(note_renewal)
        user_logged_out.connect(forget_requests)

from django.apps import AppConfig


class RacesConfig(AppConfig):
    name = "races"

    def ready(self) -> None:
        from django.db.models.signals import pre_delete

        from league.signals import change_closing, league_changed
        from races.live.following import follow_record, refuse_to_lose_race, refuse_typed_spends_and_rolls
        from races.title.services import follow_change
        from races.tracks.services import note_substitutes

        league_changed.connect(follow_change)
        league_changed.connect(follow_record)
        pre_delete.connect(refuse_to_lose_race, self.get_model("LiveRace"))
        change_closing.connect(refuse_typed_spends_and_rolls)
        change_closing.connect(note_substitutes)

"""What has been told to whom. None of it is part of the record, so none of it is in the history or can be undone."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from league.models import League, Membership, Round
from league.models.message_field import MessageField


class NoticeSettings(models.Model):
    """Where a league's notices go. There is one for each league that has ever had a webhook or a mail subscriber."""

    league = models.OneToOneField(League, models.CASCADE, related_name="notice_settings")
    webhook = models.CharField(max_length=300, blank=True)  # its id and token, which let anyone post: never shown
    webhook_is_dead = models.BooleanField(default=False)
    throttled_until = models.DateTimeField(null=True, blank=True)
    site = models.CharField(max_length=300, blank=True)  # where a member reached it, for links without PITWALL_URL
    results_seen_at = models.UUIDField(null=True, blank=True)  # the league's stamp

    def __str__(self) -> str:
        return str(self.league)


class MailSubscription(models.Model):
    membership = models.OneToOneField(Membership, models.CASCADE, related_name="mail")
    address = models.EmailField()
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.membership)


class Notice(models.Model):
    class Topic(models.TextChoices):
        ANNOUNCEMENT = "announcement", _("Announcement")
        REMINDER = "reminder", _("Reminder")
        RESULT = "result", _("Result")
        TURN = "turn", _("Your turn")
        GREETING = "greeting", _("Greeting")  # to a new webhook, or to an address that must be confirmed

    league = models.ForeignKey(League, models.CASCADE, related_name="notices")
    round = models.ForeignKey(Round, models.SET_NULL, null=True, blank=True, related_name="notices")
    topic = models.CharField(max_length=12, choices=Topic)
    key = models.CharField(max_length=100)  # two workers that decide on the same notice make the same key
    facts = models.CharField(max_length=64, blank=True)  # a digest of what it tells, to see when that changes
    stands_until = models.DateField(null=True, blank=True)  # it is taken back if its round is removed by then
    headline = MessageField()
    lines = models.JSONField(default=list)  # messages
    path = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="a_notice_is_made_once")]

    def __str__(self) -> str:
        return str(self.headline)


class Delivery(models.Model):
    """One notice on its way to Discord, or with a `subscription` to one member's mail."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENDING = "sending"
        SENT = "sent"
        FAILED = "failed"
        UNSURE = "unsure"  # it may have arrived, so only a person sends it again

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    subscription = models.ForeignKey(MailSubscription, models.CASCADE, null=True, blank=True, related_name="deliveries")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    trouble = MessageField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"

    def __str__(self) -> str:
        return str(self.notice)

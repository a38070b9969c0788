"""A league's Discord webhook, a member's mail, and what has been sent."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from league.api.base import LeagueView
from league.api.routes import LEAGUE
from league.api.serializers.fields import Body, Words
from league.models import Access, Membership
from races.models import Delivery, MailSubscription, NoticeSettings
from races.notices import services
from races.notices.views import site_reached


class DeliverySerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    topic = serializers.CharField(source="notice.topic")
    headline = Words(source="notice.headline")
    at = serializers.DateTimeField(source="notice.created_at")
    member = serializers.CharField(
        source="subscription.membership.user.username", default=None, allow_null=True, help_text="Null for Discord."
    )
    state = serializers.ChoiceField(Delivery.State.values)
    trouble = Words(allow_null=True)


class WebhookSerializer(Body):
    webhook = serializers.CharField(
        max_length=400, write_only=True, help_text="Its address, which is never given back."
    )
    is_set = serializers.BooleanField(read_only=True)
    works = serializers.BooleanField(read_only=True)


class MailSerializer(Body):
    address = serializers.EmailField(max_length=254)


class SubscriptionSerializer(serializers.Serializer[Any]):
    address = serializers.CharField(help_text="Empty for someone who has asked for no mail.")
    confirmed = serializers.BooleanField()


class _Notices(LeagueView):
    topic = "Notices"
    reading = Access.ORGANISER
    follows_the_record = False
    serializer_class: type[serializers.Serializer[Any]] = DeliverySerializer


class Deliveries(_Notices):
    @extend_schema(responses=DeliverySerializer(many=True))
    def get(self, request: Request, **route: str) -> Response:
        return self.show_page(list(services.deliveries_of(self.league)))


class SendAgain(_Notices):
    @extend_schema(request=None)
    def post(self, request: Request, **route: str) -> Response:
        """Queues a delivery that failed, or that may not have arrived."""
        services.send_again(self.one_of(services.deliveries_of(self.league)))
        return self.show(self.one_of(services.deliveries_of(self.league)))


class Webhook(_Notices):
    serializer_class = WebhookSerializer

    def get(self, request: Request, **route: str) -> Response:
        told = NoticeSettings.objects.filter(league=self.league).exclude(webhook="").first()
        return self.show({"is_set": told is not None, "works": told is not None and not told.webhook_is_dead})

    def put(self, request: Request, **route: str) -> Response:
        services.set_webhook(self.league, self.read()["webhook"], site=site_reached(request))
        return self.get(request)

    def delete(self, request: Request, **route: str) -> Response:
        services.remove_webhook(self.league)
        return Response(status=204)


class MyMail(_Notices):
    reading = writing = Access.PLAYER
    serializer_class = SubscriptionSerializer

    @property
    def membership(self) -> Membership:
        return get_object_or_404(self.league.memberships, user=self.actor)

    def get(self, request: Request, **route: str) -> Response:
        """The caller's own address."""
        subscription = MailSubscription.objects.filter(membership=self.membership).first()
        return self.show(subscription or {"address": "", "confirmed": False})

    @extend_schema(request=MailSerializer)
    def put(self, request: Request, **route: str) -> Response:
        """Mails the address a link to confirm it."""
        services.subscribe(self.membership, self.read(MailSerializer)["address"], site=site_reached(request))
        return self.get(request)

    def delete(self, request: Request, **route: str) -> Response:
        services.unsubscribe(self.membership)
        return Response(status=204)


urlpatterns = [
    path(f"{LEAGUE}notices/", Deliveries.as_view()),
    path(f"{LEAGUE}notices/<int:id>/again/", SendAgain.as_view()),
    path(f"{LEAGUE}discord/", Webhook.as_view()),
    path(f"{LEAGUE}mail/", MyMail.as_view()),
]

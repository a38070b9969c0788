from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from league.access import needs
from league.forms.refusals import refusals_on, status_of
from league.models import Access, League
from league.views.shared import actor_of, done, go, sent
from races.models import MailSubscription, NoticeSettings
from races.notices import services
from races.notices.mail import subscription_for
from races.notices.outbox import subscribers

_LISTED = 50


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label=_("The webhook’s address"),
        help_text=_(
            "In Discord: the channel’s settings, Integrations, Webhooks, New Webhook, Copy Webhook URL. It is never "
            "shown again."
        ),
        max_length=400,
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )


class AddressForm(forms.Form):
    address = forms.EmailField(label=_("Your mail address"), max_length=254)


def site_reached(request: HttpRequest) -> str:
    return request.build_absolute_uri("/").rstrip("/")


@sensitive_post_parameters("webhook")
@require_http_methods(["GET", "POST"])
@needs(Access.ORGANISER)
def notices(request: HttpRequest, league: League) -> HttpResponse:
    if sent(request, "remove"):
        services.remove_webhook(league)
        return done(request, gettext("Nothing more is posted to Discord."), "notices", league)
    form = WebhookForm(sent(request, "save"))
    if form.is_valid():
        with refusals_on(form):
            services.set_webhook(league, form.cleaned_data["webhook"], site=site_reached(request))
            return done(request, gettext("A first post will reach the channel within a minute."), "notices", league)
    context = {
        "league": league,
        "form": form,
        "told": NoticeSettings.objects.filter(league=league).exclude(webhook="").values("webhook_is_dead").first(),
        "sends_mail": bool(settings.EMAIL_URL),
        "subscribers": subscribers(league).count(),
        "deliveries": services.deliveries_of(league)[:_LISTED],
    }
    return render(request, "races/notices/notices.html", context, status=status_of(form))


@require_POST
@needs(Access.ORGANISER)
def send_again(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    services.send_again(get_object_or_404(services.deliveries_of(league), pk=pk))
    return go("notices", league)


@require_http_methods(["GET", "POST"])
@needs(Access.PLAYER)
def my_mail(request: HttpRequest, league: League) -> HttpResponse:
    membership = league.memberships.filter(user=actor_of(request)).first()
    if membership and sent(request, "stop"):
        services.unsubscribe(membership)
        return done(request, gettext("You get no more mail from this league."), "my-mail", league)
    form = AddressForm(sent(request, "ask"))
    if membership and form.is_valid():
        with refusals_on(form):
            services.subscribe(membership, form.cleaned_data["address"], site=site_reached(request))
            return go("my-mail", league)
    context = {
        "league": league,
        "form": form,
        "is_offered": settings.EMAIL_URL and membership,
        "subscription": MailSubscription.objects.filter(membership=membership).first(),
    }
    return render(request, "races/notices/my_mail.html", context, status=status_of(form))


@never_cache
@require_http_methods(["GET", "POST"])
def mail_link(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening the link changes nothing, since mail programs open links by themselves."""
    subscription = subscription_for(secret)
    if subscription and sent(request, "stop"):
        services.unsubscribe(subscription.membership)
    elif subscription and sent(request, "confirm"):
        services.confirm(subscription)
    if request.method == "POST":
        return redirect(request.path)
    return render(request, "races/notices/mail_link.html", {"subscription": subscription})

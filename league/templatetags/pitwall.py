"""Tags that any page may use."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str, *args: object) -> SafeString:
    """A link that is marked as current on its own page."""
    url = reverse(route, args=args)
    if url == context["request"].path:
        return format_html('<a href="{}" aria-current="page">{}</a>', url, label)
    return format_html('<a href="{}">{}</a>', url, label)

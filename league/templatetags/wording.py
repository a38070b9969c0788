"""`{{ message|words }}`, or `{{ message|words:season }}` to link the settings that it names."""

from django import template

from league.wording import html_words, words

register = template.Library()
register.filter("words", html_words)
register.filter("plain_words", words)  # for a title or an attribute, or before another filter

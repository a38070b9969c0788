from django import forms
from django.utils.translation import gettext_lazy as _

from league.models.seasons import MAX_REPORT


class ReportForm(forms.Form):
    report = forms.CharField(
        label=_("What happened"),
        help_text=_("It is published with the result. Leave an empty line between paragraphs."),
        max_length=MAX_REPORT,
        required=False,
        widget=forms.Textarea({"rows": 12}),
    )

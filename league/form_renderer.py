from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Gives every field its label, its help and its errors, tied together for screen readers."""

    form_template_name = "league/forms/form.html"
    field_template_name = "league/forms/field.html"

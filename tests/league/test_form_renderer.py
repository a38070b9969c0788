from django import forms


class Entry(forms.Form):
    name = forms.CharField(max_length=3, help_text="As on the <car>")
    guest = forms.BooleanField(required=False)
    tires = forms.ChoiceField(choices=[("soft", "Soft")], widget=forms.RadioSelect)


def test_an_error_is_tied_to_its_field_and_what_was_typed_stays():
    markup = Entry({"name": "Zoé!"})["name"].as_field_group()
    assert 'value="Zoé!"' in markup
    assert 'aria-describedby="id_name_helptext id_name_error"' in markup
    assert 'id="id_name_error"><li>Ensure this value has at most 3' in markup


def test_help_stays_text():
    assert "As on the &lt;car&gt;" in str(Entry())


def test_a_checkbox_is_inside_its_label_and_radios_have_a_legend():
    markup = str(Entry())
    assert '<label><input type="checkbox" name="guest" id="id_guest"> Guest</label>' in markup
    assert "<legend>Tires</legend>" in markup

"""A column that holds a message."""

from typing import Any

from django.db import models

from rules.messages import Message, from_json, to_json


class MessageField(models.JSONField):
    """Gives and takes a `Message`, and stores its JSON form."""

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Message | None:
        return self.to_python(super().from_db_value(value, expression, connection))

    def to_python(self, value: Any) -> Message | None:
        return value if value is None or isinstance(value, Message) else from_json(value)

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(to_json(value) if isinstance(value, Message) else value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        super().validate(self.get_prep_value(value), model_instance)

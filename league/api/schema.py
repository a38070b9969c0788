from typing import Any

from drf_spectacular.openapi import AutoSchema

from league.api.errors import ErrorSerializer


class Schema(AutoSchema):
    """Groups operations by their view's `topic`, and gives each the one error shape."""

    def get_tags(self) -> list[str]:
        return [getattr(self.view, "topic", "Other")]

    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation is not None:
            error = self.resolve_serializer(ErrorSerializer, "response").ref
            content = {"application/json": {"schema": error}}
            operation["responses"]["4XX"] = {"description": "Refused, with the reason.", "content": content}
        return operation

from django.db import models


class Receipt(models.Model):
    """The record that a form has arrived, with the answer that it was given. Nothing in it can be read alone."""

    digest = models.CharField(max_length=64, primary_key=True)
    browser = models.CharField(max_length=64, db_index=True)
    arrived_at = models.DateTimeField(db_index=True)
    sealed_answer = models.BinaryField(null=True)  # empty while the view is still at work
    is_page = models.BooleanField(default=False)  # and not a redirect

    def __str__(self) -> str:
        return self.digest

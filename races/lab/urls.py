from django.urls import path

from races.lab import views

urlpatterns = [path("leagues/<slug:league>/<slug:season>/lab/", views.rule_lab, name="rule-lab")]

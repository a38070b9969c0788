from django.urls import path

from races.simulation import views

urlpatterns = [path("leagues/<slug:league>/<slug:season>/simulate/", views.simulate, name="simulate")]

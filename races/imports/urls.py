from django.urls import path

from races.imports import views

urlpatterns = [
    path("leagues/<slug:league>/-/imports/new/", views.choose_file, name="import-season"),
    path("leagues/<slug:league>/<slug:season>/import/", views.choose_file, name="import-results"),
    path("leagues/<slug:league>/-/imports/<int:pk>/", views.follow_import, name="import"),
    path("leagues/<slug:league>/-/imports/<int:pk>/undo/", views.undo_import, name="import-undo"),
]

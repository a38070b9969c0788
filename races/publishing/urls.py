from django.urls import path

from races.publishing import views

urlpatterns = [
    path("leagues/<slug:league>/-/publish/", views.publish, name="publish"),
    path("leagues/<slug:league>/-/publish/<int:pk>/site.zip", views.download_site, name="published-site"),
]

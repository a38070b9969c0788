from django.urls import path

from races.notices import views

LEAGUE = "leagues/<slug:league>/-/"

urlpatterns = [
    path(f"{LEAGUE}notices/", views.notices, name="notices"),
    path(f"{LEAGUE}notices/<int:pk>/again/", views.send_again, name="send-notice-again"),
    path(f"{LEAGUE}mail/", views.my_mail, name="my-mail"),
    path("mail/<str:secret>/", views.mail_link, name="mail-link"),
]

from django.contrib.auth.views import LogoutView
from django.urls import path

from league.views import accounts, links

urlpatterns = [
    path("login/", accounts.sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("people/", accounts.people, name="people"),
    path("people/<int:pk>/", accounts.person, name="person"),
    path("welcome/<slug:secret>/", links.welcome, name="welcome"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("reset/<slug:secret>/", links.reset_password, name="reset-password"),
]

from django.contrib.auth.views import LogoutView
from django.urls import path

from league.views import accounts, joining, links
from league.views.language import language

urlpatterns = [
    path("login/", accounts.sign_in, name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("language/", language, name="language"),
    path("account/", accounts.account, name="account"),
    path("account/password/", accounts.change_password, name="change-password"),
    path("account/devices/", accounts.devices, name="devices"),
    path("people/", accounts.people, name="people"),
    path("people/<int:pk>/", accounts.person, name="person"),
    path("welcome/<slug:secret>/", links.welcome, name="welcome"),
    path("join/<slug:secret>/", links.join, name="join"),
    path("club/<slug:secret>/", joining.choose_name, name="join-club"),
    path("waiting/<slug:slug>/", joining.waiting, name="await-approval"),
    path("device/<slug:secret>/", links.sign_in_device, name="sign-in-device"),
    path("reset/<slug:secret>/", links.reset_password, name="reset-password"),
]

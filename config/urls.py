from django.contrib import admin
from django.urls import include, path

from config.health import healthz
from league.rate_limits import CostlyRequest, rate_limited

handler400 = "config.failures.bad_request"
handler500 = "config.failures.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("admin/login/", rate_limited(CostlyRequest.SIGN_IN)(admin.site.login)),
    path("admin/", admin.site.urls),
    path("installation/", include("config.installation.urls")),
    path("", include("config.transfer.urls")),
    path("", include("races.urls")),
    path("", include("league.urls")),
]

from django.urls import path

from config.installation import views

urlpatterns = [
    path("", views.overview, name="installation"),
    path("backups/", views.backups, name="backups"),
    path("backups/<slug:name>.zip", views.download_backup, name="download-backup"),
    path("backups/<slug:name>/restore/", views.restore, name="restore-backup"),
    path("hand-over/", views.hand_over, name="hand-over"),
]

from django.urls import path

from races.jobs import views

JOBS = "leagues/<slug:league>/-/jobs/"

urlpatterns = [
    path(JOBS, views.job_list, name="jobs"),
    path(JOBS + "<int:pk>/", views.job_page, name="job"),
    path(JOBS + "<int:pk>/progress/", views.job_progress, name="job-progress"),
    path(JOBS + "<int:pk>/cancel/", views.cancel_job, name="job-cancel"),
]

from django.urls import path

from home.views import front_page, offline, robots

urlpatterns = [
    path("", front_page.home, name="home"),
    path("robots.txt", robots.robots, name="robots"),
    path("manifest.json", offline.manifest, name="manifest"),
    path("service-worker.js", offline.service_worker, name="service-worker"),
    path("offline/", offline.offline, name="offline"),
]

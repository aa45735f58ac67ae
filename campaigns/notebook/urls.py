"""The addresses of the notebook's pages, below /campaigns/<id>/notebook/."""

from django.urls import path

from campaigns.notebook.views import files, reading

urlpatterns = [
    path("", reading.page, name="notebook"),
    path("new/", reading.page, name="new-page"),
    path("<int:page_id>/", reading.page, name="page"),
    path("<int:page_id>/drawer/", reading.page, name="page-drawer"),
    path("<int:page_id>/show/", reading.page, name="show-page"),
    path("import/", files.import_notebook, name="import-notebook"),
    path("export/", files.export_notebook, name="export-notebook"),
]

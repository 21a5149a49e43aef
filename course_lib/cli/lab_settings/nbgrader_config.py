"""What nbgrader gets under `corso avvia`, in a course whose own configuration does not say."""

from importlib.resources import files

c = get_config()  # type: ignore[name-defined]  # noqa: F821

# In a browser set to English, nbgrader's own page would store a mark of "0,5" as 5.
c.HTMLExporter.template_file = str(files("course_lib.grading") / "formgrader.html.j2")
c.GenerateFeedback.HTMLExporter.template_file = "index.html.j2"

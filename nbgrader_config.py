"""Configurazione di nbgrader. I suoi comandi vanno lanciati da questa cartella."""

from importlib.resources import files

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "alberi_di_decisione"
c.CourseDirectory.source_directory = "solutions"
# Non exercises/: `generate_assignment --force` svuota la cartella, e lì possono esserci risposte.
c.CourseDirectory.release_directory = "release"

c.ClearSolutions.code_stub = {
    "python": "# TODO: metti il tuo codice al posto della riga sotto\nraise NotImplementedError"
}
c.ClearSolutions.text_stub = (
    "*TODO: fai clic qui, premi Invio e scrivi la tua risposta al posto di questa riga.*"
)

c.GenerateAssignment.preprocessors = [
    "nbgrader.preprocessors.LockCells",
    "course_lib.notebooks.release.ClearAnswers",
    "nbgrader.preprocessors.ClearOutput",
    "nbgrader.preprocessors.CheckCellMetadata",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.SaveCells",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ComputeChecksums",
    "nbgrader.preprocessors.CheckCellMetadata",
    "course_lib.notebooks.release.PrepareForLearners",
    "course_lib.notebooks.release.WithholdSolutions",
]

# `nbgrader autograde` ripara, isola e giudica come `corso correggi`.
c.Autograde.exporter_class = "course_lib.grading.preprocessors.ForgivingExporter"
c.ExportApp.plugin_class = "course_lib.grading.export.Export"

c.GenerateFeedback.preprocessors = [
    "course_lib.grading.preprocessors.HideFromStudent",
    "nbgrader.preprocessors.GetGrades",
    "course_lib.grading.preprocessors.HideUnconfirmed",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]

# Per `nbgrader validate`: nessun tag può contenere virgole, quindi nessun controllo si può saltare.
c.Execute.skip_cells_with_tag = ","

# In Formgrader la virgola vale come il punto, e le scorciatoie funzionano anche senza rete.
c.HTMLExporter.template_file = str(files("course_lib.grading") / "formgrader.html.j2")
c.GenerateFeedback.HTMLExporter.template_file = "index.html.j2"

"""The names of the files that grading writes for the teacher."""

RESULTS_FOLDER = "risultati"
"""It has a folder for each assignment, which holds the rest."""

REGISTER_CSV, REGISTER_XLSX, TERM_PAGE = "registro.csv", "registro.xlsx", "registro.html"
"""Of the whole term, in that folder itself."""

CLASS_PAGE = "classe.html"
MARKS_CSV, MARKS_XLSX = "voti.csv", "voti.xlsx"
FEEDBACK_FOLDER, FEEDBACK_ZIP = "feedback", "feedback.zip"
MOODLE_WORKSHEET, CANVAS_MARKS = "foglio_moodle.csv", "voti_canvas.csv"

ALWAYS_BESIDE_CLASS_PAGE = (MARKS_XLSX, MARKS_CSV, FEEDBACK_ZIP)
ALL_RESULTS = (
    CLASS_PAGE,
    *ALWAYS_BESIDE_CLASS_PAGE,
    FEEDBACK_FOLDER,
    MOODLE_WORKSHEET,
    CANVAS_MARKS,
)

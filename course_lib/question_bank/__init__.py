"""The lessons' quizzes and private variants of the pen-and-paper problems, as Moodle XML."""

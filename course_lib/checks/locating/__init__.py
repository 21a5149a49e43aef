"""Finding where a wrong function goes wrong, by running changed copies of it.

It needs the learner's code and the right answers in one process, so grading does without it.
"""

"""The checker: a probe records what a learner's code does, and a judge says what that means."""

from course_lib.checks.exercise import Exercise
from course_lib.checks.question import BlindSpot, FunctionQuestion, Mistake, Slip, ValueQuestion

__all__ = ["BlindSpot", "Exercise", "FunctionQuestion", "Mistake", "Slip", "ValueQuestion"]

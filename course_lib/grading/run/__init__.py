"""Running and marking one notebook. All but `student/` is the grader's side, and is trusted."""

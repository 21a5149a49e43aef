"""What runs beside a student's code. It knows no right answer, and nothing it says is trusted."""

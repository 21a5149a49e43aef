"""Le domande degli esercizi: quelle di `01_impurita` sono in `ex01_impurita.py`."""

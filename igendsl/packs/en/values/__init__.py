"""What kind of thing an English value is, judged from its text alone."""

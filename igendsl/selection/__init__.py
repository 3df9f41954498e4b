"""Content selection: which facts of a record may be said."""

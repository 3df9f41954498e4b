"""The editing and review loop: diff, explain, tests, reports and the language server."""

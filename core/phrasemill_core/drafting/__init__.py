"""`init`: from a table, a first `templates.yaml` and the settings that read the table."""

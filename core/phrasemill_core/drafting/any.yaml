# For a language with no file of its own: only the table's own words, as in en.yaml.
openings:
  thing: ["{name}."]
colon: ": "

"""The first stage: what each column holds, and where a text says it."""

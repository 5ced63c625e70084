"""Answers Generate, Segment and ListTemplates from a generator bundle."""

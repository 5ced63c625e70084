"""What stands behind `phrasemill edit`: a working copy of a bundle, tried on a table."""

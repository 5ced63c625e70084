"""An editor's sentences and lines: `syntax`, then `allowed`, `picking` and `writing`."""

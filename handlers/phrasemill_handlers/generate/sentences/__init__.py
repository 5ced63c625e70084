"""An editor's sentences and lines. `plans` joins `syntax`, `allowed`, `picking` and `writing`."""

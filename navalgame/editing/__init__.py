"""Internal. Scenarios being edited: drafts, their edits and Tiled import."""

"""Internal. Making scenarios: drafts and their edits, map generators and Tiled import."""

"""Internal. Pictures, battle reports, luck figures and print-and-play kits, made from records and scenarios."""

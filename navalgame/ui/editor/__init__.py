"""Internal. The scenario editor: a document, tools that change it through undoable commands, and panels."""

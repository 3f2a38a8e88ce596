"""Internal. What the screens call to export a picture, a report or a kit, and to show the luck."""

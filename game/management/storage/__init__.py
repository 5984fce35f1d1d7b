"""What the commands that migrate, back up, restore and move the data have in common."""

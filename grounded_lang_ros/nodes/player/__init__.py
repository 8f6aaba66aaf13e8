"""The player node: a bag in place of a camera and a teacher."""

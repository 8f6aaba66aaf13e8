"""What "this" is, and what the robot says back."""

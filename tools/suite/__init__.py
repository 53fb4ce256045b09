"""What makes the stored boards of the default suite."""

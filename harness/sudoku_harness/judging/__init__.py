"""The only place that decides whether an answer is right, and the only source of references."""

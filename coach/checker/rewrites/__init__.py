"""What is kept of a language model's rewrite. The model itself is asked by coach/assessment/mender.py."""

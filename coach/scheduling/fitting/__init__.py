"""Fitting FSRS's weights to one learner's reviews."""

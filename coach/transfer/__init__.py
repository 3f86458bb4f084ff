"""Imports and exports a learner's cards and history, in our own file formats and in other programs'."""

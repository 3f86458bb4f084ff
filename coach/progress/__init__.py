"""What the records say about a learner."""

"""Help for a learner who is stuck: translation both ways, and suggested answers."""

"""Help for a learner who is stuck: translation both ways, and 怎么回."""

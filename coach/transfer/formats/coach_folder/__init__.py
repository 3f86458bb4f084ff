"""english-learning-coach's data folder."""

"""Where adverbs and phrases stand."""

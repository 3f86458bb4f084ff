"""english-exam-coach's progress folder."""

"""Run spaced review: rounds of questions, quizzes, and the /daily sheet."""

"""The learner's data: importing a file, /export and /forget."""

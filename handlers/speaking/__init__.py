"""/speak, pasted reports, /trend and /amend."""

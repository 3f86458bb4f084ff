"""The process: settings, commands, wiring, the inbox and the terminal front end."""

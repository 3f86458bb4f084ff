"""The subcommands of `peilian`, one module each."""

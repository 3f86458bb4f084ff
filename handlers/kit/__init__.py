"""What every feature uses: the context, sending, buttons, markup and routes."""

"""/mistakes, /summary and /stats."""

"""Tables, migrations and one repository a noun. Repositories never commit."""

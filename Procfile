web: peilian

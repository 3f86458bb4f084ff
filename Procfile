worker: peilian

"""The language server. Only `protocol` knows of LSP; the rest takes and returns plain values."""

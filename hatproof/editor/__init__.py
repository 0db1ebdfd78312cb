"""The language server: `hatproof lsp`."""

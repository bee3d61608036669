"""The open vocabulary: hears any name in the knowledge base, with nothing retrained."""

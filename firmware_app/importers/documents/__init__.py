"""Leaflets, pages and guides: each format gives blocks, and blocks become one article."""

"""From a Reply or a state to an image."""

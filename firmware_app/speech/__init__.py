"""From audio to a Hearing, and from text to speech."""

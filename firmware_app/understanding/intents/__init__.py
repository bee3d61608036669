"""Step 3: classifies what a marked question asks for."""

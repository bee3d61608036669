"""Step 5: narrows a search by values in the site's own data."""

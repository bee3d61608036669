"""Step 4: fills a Request for each likely intent, and picks the best."""

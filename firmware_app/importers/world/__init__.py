"""The world source: downloads and the tables in kb/world/, joined."""

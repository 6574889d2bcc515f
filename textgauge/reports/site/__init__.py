"""The leaderboard, a page for each corpus and the findings, as static files."""

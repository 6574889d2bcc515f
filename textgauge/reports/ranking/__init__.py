"""The leaderboard, and a corpus's place on it."""

"""The pages and API routes of meetings."""

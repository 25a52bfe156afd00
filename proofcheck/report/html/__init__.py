"""The same report as one web page."""

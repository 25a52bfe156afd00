"""From results to JSON, LaTeX and a web page. It reads results, and decides nothing."""

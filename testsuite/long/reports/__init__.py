"""Reports on real programs, and the HTML report in a browser."""

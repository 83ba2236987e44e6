"""Games that were played on paper: typed in by the host, or imported from a sheet of results."""

"""Running tasks on cores or a cluster, and reporting progress. Knows nothing of casinos."""

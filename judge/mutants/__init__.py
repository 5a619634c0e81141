"""Wrong changes to a formula. Knows nothing of cases or solutions."""

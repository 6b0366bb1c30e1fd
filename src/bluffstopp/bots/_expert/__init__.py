"""`ExpertBot`. docs/expert.md explains how the parts work together."""

"""The label planner: the labels that a target takes, and how far its forecast can be trusted."""

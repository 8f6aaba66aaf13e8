"""Bags, data sets, point cloud files and the simulated table."""

"""The pytest plugin, under the name that installed copies know it by."""

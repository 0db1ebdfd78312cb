"""Diagnostics, files, resources and the version: what every layer but the kernel needs."""

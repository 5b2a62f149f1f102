"""Aiming the camera, and reading photos and videos."""

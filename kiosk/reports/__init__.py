"""The lead's lists and charts, as rows that both a screen and a shell can show."""

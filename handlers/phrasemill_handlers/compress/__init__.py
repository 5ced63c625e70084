"""Serves Compress: checks a request, searches under its constraints, and writes the text."""

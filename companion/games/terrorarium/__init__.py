"""Terrorarium: a cooperative game in a monster park, with the companion as its game master."""

NAME, TITLE = "terrorarium", "Terrorarium"

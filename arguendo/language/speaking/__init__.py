"""Answers and transcripts, put into words. Every phrase is in english/."""

from arguendo.language.speaking.speaker import speak
from arguendo.language.speaking.words import Words

__all__ = ["Words", "speak"]

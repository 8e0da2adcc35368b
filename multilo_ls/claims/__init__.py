"""Claim Check: claim, evidence, judge, verdict, fix."""

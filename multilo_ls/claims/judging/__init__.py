"""From the on-device models' raw scores to calibrated chances."""

"""The art of the ring toss sample."""

ART = "ring_toss/art"

"""The art of Fortune's home scene and cover."""

HOME = "fortune/art/home"
COVER = "fortune/art/cover"

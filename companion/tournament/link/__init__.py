"""The link between a hub and its boxes, through Mosquitto."""

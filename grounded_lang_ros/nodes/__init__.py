"""The only code that imports rclpy: it converts, calls the core and publishes."""

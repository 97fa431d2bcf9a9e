"""What sources, destinations and models share of HTTP, proxies and mail."""

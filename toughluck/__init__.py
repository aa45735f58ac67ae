"""The site: settings, addresses, the server, accounts and the command line."""

"""The functions that change a campaign. Each checks rights, and writes through the journal."""
